import type { RunOptions } from "../core/run.ts";
import { Team } from "./parallel.ts";
import type { Kernel } from "./workers.ts";

export interface Batch<Item, Task> {
  readonly items: readonly Item[];
  readonly task: Task;
  /** A rough guess of its time on one thread. */
  readonly estimatedMs: number;
}

/** A worker loads dictionaries before it helps, so a short stream ends sooner without. */
const ALONE_FOR_MS = 150;

/** Runs a kernel over a stream of batches, a few at a time, and yields each item with its result, in order. */
export async function* mapBatches<Item, Task, Result>(
  kernel: Kernel<Task, Result[]>,
  batches: AsyncIterable<Batch<Item, Task>>,
  run: RunOptions,
): AsyncGenerator<[Item, Result]> {
  const running: { items: readonly Item[]; results: Promise<Result[]> }[] = [];
  async function* finishUntil(left: number): AsyncGenerator<[Item, Result]> {
    for (; running.length > left; running.shift()) {
      const results = await running[0].results;
      for (const [index, item] of running[0].items.entries()) yield [item, results[index]];
    }
  }

  let workMs = 0;
  try {
    for await (const { items, task, estimatedMs } of batches) {
      const team = new Team(run, workMs - ALONE_FOR_MS);
      workMs += estimatedMs;
      const results = team.run(kernel, task);
      // A failure is thrown when its turn comes.
      results.catch(() => {});
      running.push({ items, results });
      yield* finishUntil(team.size === 1 ? 0 : 2 * team.size);
    }
    yield* finishUntil(0);
  } finally {
    await Promise.allSettled(running.map(({ results }) => results));
  }
}
