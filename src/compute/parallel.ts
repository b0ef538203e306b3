import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { range } from "../core/arrays.ts";
import type { RunOptions } from "../core/run.ts";
import type { Kernel } from "./kernel.ts";
import { SharedPool, TASKS_PER_THREAD, type ThreadPool } from "./pools.ts";

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Work that one thread finishes sooner than this is not worth waking others for. */
const WORTH_SHARING_MS = 40;

/** Runs the tasks of one piece of work: on the calling thread and the shared pool, or else on a pool of its own. */
export class TaskGroup {
  readonly size: number;
  private readonly own: ThreadPool | undefined;
  private readonly shared: SharedPool | undefined;
  /** The shared pool, if the work was long enough for it but it is busy or not yet worth starting. */
  private readonly unused: SharedPool | undefined;
  private readonly signal: AbortSignal | undefined;

  /** `estimatedMs` is a rough guess of the work's time on one thread. Resident threads take part however short it is. */
  constructor(
    { threads = availableParallelism(), signal }: RunOptions,
    estimatedMs: number,
    own?: ThreadPool,
  ) {
    const isLong = estimatedMs >= WORTH_SHARING_MS;
    const pool = !own && isLong ? SharedPool.of({ threads }) : undefined;
    if (pool?.wouldHelp(estimatedMs)) this.shared = pool;
    else this.unused = pool;
    this.size = own ? Math.min(threads, isLong ? own.size : own.resident) : 1 + (this.shared?.size ?? 0);
    this.own = own;
    this.signal = signal;
  }

  async run<Task, Result>(kernel: Kernel<Task, Result>, task: Task): Promise<Result> {
    this.signal?.throwIfAborted();
    if (this.own) return this.own.run(kernel, task);
    // While the event loop turns, other threads get their tasks and an abort can arrive.
    await setImmediate();
    this.signal?.throwIfAborted();
    return kernel.run(task);
  }

  /** For a group of one. The time counts towards starting the shared pool, so that a series of short calls gets it. */
  alone<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.unused?.workAlone(work) ?? work();
  }

  /** Runs every task, and returns the results in order. After a failure or abort, no task is still running. */
  async map<Task, Result>(
    kernel: Kernel<Task, Result>,
    tasks: readonly Task[],
    onDone?: (done: number) => void,
  ): Promise<Result[]> {
    const { shared, size } = this;
    const results = new Array<Result>(tasks.length);
    let [next, done] = [0, 0];
    const work = async (member: TaskGroup | SharedPool, leaving = 0) => {
      while (next + leaving < tasks.length) {
        this.signal?.throwIfAborted();
        const index = next++;
        results[index] = await member.run(kernel, tasks[index]);
        done++;
        onDone?.(done);
      }
    };
    if (shared && tasks.length > 1) await shared.start();
    // A thread takes none of the last tasks in advance, so that all threads end together.
    const loopsOf = (shared: SharedPool) =>
      range(TASKS_PER_THREAD * shared.size).map((slot) => work(shared, slot < shared.size ? 0 : size));
    if (shared) await allToEnd([work(this), ...loopsOf(shared)]);
    else if (size === 1) await this.alone(() => work(this));
    else await allToEnd(range(size).map(() => work(this)));
    this.signal?.throwIfAborted();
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
