import { Command } from "commander";
import { z } from "zod";
import { parseOptions, runOptions } from "../../core/options.ts";
import { INTERRUPTED } from "../exit.ts";
import { addFlags } from "../flags.ts";
import { tell } from "../terminal.ts";

const workerFlags = z.strictObject({
  queue: z.string().meta({ title: "url", description: "the Redis or Valkey server, as redis://host:6379" }),
  threads: runOptions.threads,
});

export const workerCommand = new Command("worker");
addFlags(workerCommand, "Options:", workerFlags);

workerCommand.action(async (flags) => {
  const { queue, threads } = parseOptions(workerFlags, flags);
  const stop = new AbortController();
  for (const name of ["SIGINT", "SIGTERM"])
    process.on(name, () => (stop.signal.aborted ? process.exit(INTERRUPTED) : stop.abort()));
  const { work } = await import("../../queue/worker.ts");
  await work(queue, { threads, signal: stop.signal, onNote: tell });
});
