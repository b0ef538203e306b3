import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import type { Piscina } from "piscina";
import type { RunOptions } from "../core/run.ts";

/** A function that any thread can run: `run` is exported under its own name by the file at `module`. */
export interface Kernel<Task, Result> {
  readonly module: string;
  readonly run: (task: Task) => Result | Promise<Result>;
}

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Work that one thread finishes sooner than this is not worth waking others for. */
const WORTH_SHARING_MS = 40;
const IDLE_WORKER_LIFE_MS = 10_000;

const pools = new Map<number, Promise<Piscina>>();
let teamsAtWork = 0;

function poolOf(threads: number): Promise<Piscina> {
  let pool = pools.get(threads);
  if (!pool) {
    pool = import("piscina").then(
      ({ Piscina }) =>
        new Piscina({
          minThreads: 0,
          maxThreads: threads,
          idleTimeout: IDLE_WORKER_LIFE_MS,
          recordTiming: false,
          // Kernels work in typed arrays, so a large nursery would only hold memory.
          resourceLimits: { maxYoungGenerationSizeMb: 4 },
        }),
    );
    pools.set(threads, pool);
  }
  return pool;
}

/** The threads that do one piece of work. A team of one is the calling thread. */
export class Team {
  readonly size: number;
  private readonly signal: AbortSignal | undefined;

  /** `estimatedMs` is a rough guess of the work's time on one thread. */
  constructor({ threads = availableParallelism(), signal }: RunOptions, estimatedMs: number) {
    // While others keep the workers busy, the calling thread is the one that is free.
    this.size = estimatedMs < WORTH_SHARING_MS || teamsAtWork > 0 ? 1 : threads;
    this.signal = signal;
  }

  /** Runs one task. It is never cut short: stopping a worker inside ONNX Runtime would abort the process. */
  async run<Task, Result>(kernel: Kernel<Task, Result>, task: Task): Promise<Result> {
    this.signal?.throwIfAborted();
    if (this.size > 1) {
      return (await poolOf(this.size)).run(task, { filename: kernel.module, name: kernel.run.name });
    }
    await setImmediate();
    return kernel.run(task);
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
