import { availableParallelism } from "node:os";
import type { RunOptions } from "../core/run.ts";
import { Team } from "./parallel.ts";
import { type Kernel, sharedWorkers } from "./workers.ts";

export interface Batch<Item, Task> {
  readonly items: readonly Item[];
  readonly task: Task;
  /** A rough guess of its time on one thread. */
  readonly estimatedMs: number;
}

/** A worker loads dictionaries before it helps, so a short stream ends sooner without. */
const ALONE_FOR_MS = 150;
const QUEUED_PER_HELPER = 3;
/** Finished batches that may wait for an earlier one, so that a helper's slow start holds nothing up. */
const WAITING = 24;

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

  // The calling thread has loaded its dictionaries by the time that workers start, so it stays one of the team.
  const helpers = (run.threads ?? availableParallelism()) - 1;
  const alone = new Team(run, 0);
  let [workMs, handedOut] = [0, 0];
  try {
    for await (const { items, task, estimatedMs } of batches) {
      const isShared = helpers > 0 && workMs > ALONE_FOR_MS;
      workMs += estimatedMs;
      if (isShared && handedOut < QUEUED_PER_HELPER * helpers) {
        handedOut++;
        const results = new Team(run, 0, sharedWorkers(helpers)).run(kernel, task).finally(() => handedOut--);
        // A failure is thrown when its turn comes.
        results.catch(() => {});
        running.push({ items, results });
      } else {
        running.push({ items, results: Promise.resolve(await alone.run(kernel, task)) });
      }
      yield* finishUntil(isShared ? WAITING + QUEUED_PER_HELPER * helpers : 0);
    }
    yield* finishUntil(0);
  } finally {
    await Promise.allSettled(running.map(({ results }) => results));
  }
}
