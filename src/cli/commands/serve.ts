import { Command } from "commander";
import { parseOptions } from "../../core/options.ts";
import { serveOptions } from "../../server/options.ts";
import { serve } from "../../server/serve.ts";
import { addFlags } from "../flags.ts";
import { ProgressBar } from "../progress.ts";
import { abortOnInterrupt } from "../run.ts";
import { tell } from "../terminal.ts";

export const serveCommand = new Command("serve");
addFlags(serveCommand, "Options:", serveOptions);

serveCommand.action(async (flags) => {
  const settings = parseOptions(serveOptions, { token: process.env.WENMAI_TOKEN || undefined, ...flags });
  const bar = new ProgressBar();
  try {
    await serve(settings, {
      signal: abortOnInterrupt(),
      onProgress: (progress) => bar.show(progress),
      onNote: (note) => tell(note),
      onReady({ url, data }) {
        bar.close();
        tell(`Keeping jobs in ${data}. Ctrl-C stops the server.`);
        console.log(`wenmai is at ${url}`);
      },
    });
  } finally {
    bar.close();
  }
});
