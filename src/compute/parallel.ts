import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { range } from "../core/arrays.ts";
import type { RunOptions } from "../core/run.ts";
import { Helpers, type Kernel, TASKS_PER_HELPER, type Workers } from "./workers.ts";

export interface Range {
  readonly start: number;
  readonly end: number;
}

/** Work that one thread finishes sooner than this is not worth waking others for. */
const WORTH_SHARING_MS = 40;

/** The threads that do one piece of work: the calling one with the helpers, or else workers of the work's own. */
export class Team {
  readonly size: number;
  private readonly own: Workers | undefined;
  private readonly helpers: Helpers | undefined;
  /** Helpers that it was long enough for, but that are busy or not yet worth starting. */
  private readonly forgone: Helpers | undefined;
  private readonly signal: AbortSignal | undefined;

  /** `estimatedMs` is a rough guess of the work's time on one thread. Resident workers take part however short it is. */
  constructor({ threads = availableParallelism(), signal }: RunOptions, estimatedMs: number, own?: Workers) {
    const isLong = estimatedMs >= WORTH_SHARING_MS;
    const candidates = !own && isLong ? Helpers.of({ threads }) : undefined;
    if (candidates?.wouldHelp(estimatedMs)) this.helpers = candidates;
    else this.forgone = candidates;
    this.size = own ? Math.min(threads, isLong ? own.size : own.resident) : 1 + (this.helpers?.size ?? 0);
    this.own = own;
    this.signal = signal;
  }

  async run<Task, Result>(kernel: Kernel<Task, Result>, task: Task): Promise<Result> {
    this.signal?.throwIfAborted();
    if (this.own) return this.own.run(kernel, task);
    // While the event loop turns, helpers get their tasks and an abort can arrive.
    await setImmediate();
    this.signal?.throwIfAborted();
    return kernel.run(task);
  }

  /** For a team of one. The time counts towards starting the helpers, so that a series of short calls gets them. */
  alone<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.forgone?.goWithout(work) ?? work();
  }

  /** Runs every task, and returns the results in order. After a failure or abort, no task is still running. */
  async map<Task, Result>(
    kernel: Kernel<Task, Result>,
    tasks: readonly Task[],
    onDone?: (done: number) => void,
  ): Promise<Result[]> {
    const { helpers, size } = this;
    const results = new Array<Result>(tasks.length);
    let [next, done] = [0, 0];
    const work = async (member: Team | Helpers, leaving = 0) => {
      while (next + leaving < tasks.length) {
        this.signal?.throwIfAborted();
        const index = next++;
        results[index] = await member.run(kernel, tasks[index]);
        done++;
        onDone?.(done);
      }
    };
    if (helpers && tasks.length > 1) await helpers.start();
    // A helper's further lanes leave the last tasks alone, so that all members end together.
    const lanesOf = (helpers: Helpers) =>
      range(TASKS_PER_HELPER * helpers.size).map((lane) => work(helpers, lane < helpers.size ? 0 : size));
    if (helpers) await allToEnd([work(this), ...lanesOf(helpers)]);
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
