import type { RunOptions } from "../core/run.ts";
import { INTERRUPTED } from "./exit.ts";
import { ProgressBar } from "./progress.ts";
import { tell } from "./terminal.ts";

export type TerminalRun = Required<Pick<RunOptions, "signal" | "onNote" | "onProgress">>;

/** Runs a job with a progress bar, notes and Ctrl-C. It calls `closeProgress` before results go to the terminal. */
export async function runInTerminal(
  job: (run: TerminalRun, closeProgress: () => void) => Promise<void>,
): Promise<void> {
  const bar = new ProgressBar();
  const onNote = (message: string) => {
    bar.hide();
    tell(message);
  };
  try {
    await job({ signal: abortOnInterrupt(), onNote, onProgress: bar.show.bind(bar) }, () => bar.close());
  } finally {
    bar.close();
  }
}

/** The first Ctrl-C lets running tasks end and unfinished output be removed. The second exits at once. */
export function abortOnInterrupt(): AbortSignal {
  const controller = new AbortController();
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => (controller.signal.aborted ? process.exit(INTERRUPTED) : controller.abort()));
  }
  return controller.signal;
}
