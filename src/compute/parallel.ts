import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { RunOptions } from "../core/run.ts";
import { type Kernel, sharedWorkers, type Workers } from "./workers.ts";

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Work that one thread finishes sooner than this is not worth waking others for. */
const WORTH_SHARING_MS = 40;

let teamsAtWork = 0;

/** The threads that do one piece of work. */
export class Team {
  readonly size: number;
  /** None when the calling thread does it all. */
  private readonly workers: Workers | undefined;
  private readonly signal: AbortSignal | undefined;

  /** `estimatedMs` is a rough guess of the work's time on one thread. Work with workers of its own always uses the resident ones. */
  constructor({ threads = availableParallelism(), signal }: RunOptions, estimatedMs: number, own?: Workers) {
    // While others keep the workers busy, the calling thread is the one that is free.
    const isAlone = estimatedMs < WORTH_SHARING_MS || (!own && teamsAtWork > 0);
    this.size = Math.min(threads, isAlone ? own?.resident || 1 : (own?.size ?? threads));
    this.workers = own ?? (this.size > 1 ? sharedWorkers(threads) : undefined);
    this.signal = signal;
  }

  async run<Task, Result>(kernel: Kernel<Task, Result>, task: Task): Promise<Result> {
    this.signal?.throwIfAborted();
    if (this.workers) return this.workers.run(kernel, task);
    const result = await kernel.run(task);
    // An abort can arrive only when the event loop turns.
    await setImmediate();
    this.signal?.throwIfAborted();
    return result;
  }

  /** Runs every task, and returns the results in order. After a failure or abort, no task is still running. */
  async map<Task, Result>(
    kernel: Kernel<Task, Result>,
    tasks: readonly Task[],
    onDone?: (done: number) => void,
  ): Promise<Result[]> {
    const results = new Array<Result>(tasks.length);
    let next = 0;
    let done = 0;
    const work = async () => {
      while (next < tasks.length) {
        const index = next++;
        results[index] = await this.run(kernel, tasks[index]);
        done++;
        onDone?.(done);
      }
    };
    if (this.size > 1) teamsAtWork++;
    try {
      await allToEnd(Array.from({ length: this.size }, work));
    } finally {
      if (this.size > 1) teamsAtWork--;
    }
    return results;
  }
}

/** Like `Promise.all`, but a failure waits for the other work to end. */
export async function allToEnd<T extends readonly unknown[] | []>(work: T) {
  await Promise.allSettled(work);
  return Promise.all(work);
}

/** Cuts the numbers below `length` into ranges of `size`. */
export function rangesOf(length: number, size: number): Range[] {
  return Array.from({ length: Math.ceil(length / size) }, (_, part) => ({
    start: part * size,
    end: Math.min(length, (part + 1) * size),
  }));
}

/** Cuts rows into at most `parts` ranges of similar weight, given the running total of their weights. */
export function balancedRanges(offsets: ArrayLike<number>, parts: number): Range[] {
  const rows = offsets.length - 1;
  const ranges: Range[] = [];
  for (let start = 0, part = 1; start < rows; part++) {
    let end = start + 1;
    while (end < rows && (part === parts || offsets[end] < (offsets[rows] * part) / parts)) end++;
    ranges.push({ start, end });
    start = end;
  }
  return ranges;
}
