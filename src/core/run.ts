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
}

/** Reports progress, lets the event loop turn so that an abort can arrive, and stops if one has. */
export async function checkpoint(run: RunOptions, stage: string, done: number, total: number): Promise<void> {
  run.onProgress?.({ stage, done, total });
  await setImmediate();
  run.signal?.throwIfAborted();
}
