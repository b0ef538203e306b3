import { setImmediate } from "node:timers/promises";

export interface Progress {
  readonly stage: string;
  readonly done: number;
  readonly total: number;
}

/** What every long call accepts. */
export interface RunOptions {
  /** Seeds every random choice. The default is 0. */
  seed?: number;
  /** The most threads to use; all cores by default. It never changes a result. */
  threads?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Hears of each choice made on the caller's behalf, such as a model or a cut text. */
  onNote?: (message: string) => void;
}

/** Reports progress, lets the event loop turn so that an abort can arrive, and stops if one has. */
export async function checkpoint(run: RunOptions, stage: string, done: number, total: number): Promise<void> {
  run.onProgress?.({ stage, done, total });
  await setImmediate();
  run.signal?.throwIfAborted();
}

/** Only the options of a run, from among a job's. */
export function runOf({ seed, threads, signal, onProgress, onNote }: RunOptions): RunOptions {
  return { seed, threads, signal, onProgress, onNote };
}

const LONGEST_TURN_MS = 10;

/** Visits each item on this thread, with a checkpoint often enough that a server stays responsive. */
export async function forEachWithBreaks<T>(
  items: readonly T[],
  run: RunOptions,
  stage: string,
  visit: (item: T, index: number) => void,
): Promise<void> {
  for (let index = 0, breakAt = 0; index < items.length; index++) {
    if (performance.now() > breakAt) {
      await checkpoint(run, stage, index, items.length);
      breakAt = performance.now() + LONGEST_TURN_MS;
    }
    visit(items[index], index);
  }
}
