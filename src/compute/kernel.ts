import type { ErrorData } from "../core/error-data.ts";
import type { RunOptions } from "../core/run.ts";

/** A function that any thread can run: `run` is exported under its own name by the file at `module`. */
export interface Kernel<Task, Result> {
  readonly module: string;
  /** The task is plain data, but for a loaded model in its `model`, which needs `isResident`. */
  readonly run: (task: Task, run?: RunOptions) => Result | Promise<Result>;
  /** It stays on the thread where its model is loaded, gets the options of the run, and spreads its own work. */
  readonly isResident?: boolean;
  /** Doing it again is quicker than keeping its result for a run that resumes. */
  readonly isQuick?: boolean;
}

export type Outcome<Result> = { readonly result: Result } | { readonly error: ErrorData };

const modules = new Map<string, Record<string, (task: unknown) => unknown>>();

/** What a pool's threads run. */
export async function callKernel(call: {
  module: string;
  name: string;
  task: unknown;
}): Promise<Outcome<unknown>> {
  const exports = modules.get(call.module) ?? (await import(call.module));
  modules.set(call.module, exports);
  try {
    return { result: await exports[call.name](call.task) };
  } catch (thrown) {
    // Imported late, since a thread that only does sums needs no messages.
    const error = (await import("../core/error-data.ts")).errorData(thrown);
    if (error) return { error };
    throw thrown;
  }
}

export const THREAD_ENTRY = { filename: import.meta.url, name: callKernel.name };
