import { availableParallelism } from "node:os";
import { type RunOptions, runOf } from "../core/run.ts";
import { Team } from "./parallel.ts";
import { type Kernel, sharedWorkers } from "./workers.ts";

/** One piece of a long job. How a job is cut must not depend on the threads, or it could not resume with others. */
export interface Work<Task> {
  readonly task: Task;
  /** A rough guess of its time on one thread. */
  readonly estimatedMs: number;
  /** The ids of its documents, for the message if it fails. */
  readonly ids?: () => readonly (string | number)[];
}

export interface Batch<Item, Task> extends Work<Task> {
  readonly items: readonly Item[];
}

/** Runs a kernel over a stream of work, a bounded amount at a time, and yields each piece with its result, in order. */
export interface Runner {
  <Task, Result, W extends Work<Task>>(
    kernel: Kernel<Task, Result>,
    stream: AsyncIterable<W>,
    run: RunOptions,
  ): AsyncIterable<[W, Result]>;
  /** Whether other machines do the work. */
  readonly isRemote?: boolean;
}

export interface BatchOptions extends RunOptions {
  /** Where batches run: by default on this machine's threads. */
  runner?: Runner;
}

/** A worker loads dictionaries before it helps, so a short stream ends sooner without. */
const ALONE_FOR_MS = 150;
const QUEUED_PER_HELPER = 3;
/** Finished batches that may wait for an earlier one, so that a helper's slow start holds nothing up. */
const WAITING = 24;

export async function* onThreads<Task, Result, W extends Work<Task>>(
  kernel: Kernel<Task, Result>,
  stream: AsyncIterable<W>,
  run: RunOptions,
): AsyncGenerator<[W, Result]> {
  const here = { ...kernel, run: (task: Task) => kernel.run(task, { ...runOf(run), onProgress: undefined }) };
  // The calling thread has loaded its dictionaries by the time that workers start, so it stays one of the team.
  const helpers = (run.threads ?? availableParallelism()) - 1;
  const alone = new Team(run, 0);
  const running = new InOrder<W, Result>();
  let [workMs, handedOut] = [0, 0];
  try {
    for await (const work of stream) {
      if (kernel.isResident) {
        // One batch at a time, but while its model's threads work, this one writes the last and reads the next.
        running.add(
          work,
          running.settled().then(() => alone.run(here, work.task)),
        );
        yield* running.finishUntil(1);
        continue;
      }
      const isShared = helpers > 0 && workMs > ALONE_FOR_MS;
      workMs += work.estimatedMs;
      if (isShared && handedOut < QUEUED_PER_HELPER * helpers) {
        handedOut++;
        const helper = new Team(run, 0, sharedWorkers(helpers));
        running.add(
          work,
          helper.run(kernel, work.task).finally(() => handedOut--),
        );
      } else {
        running.add(work, Promise.resolve(await alone.run(here, work.task)));
      }
      yield* running.finishUntil(isShared ? WAITING + QUEUED_PER_HELPER * helpers : 0);
    }
    yield* running.finishUntil(0);
  } finally {
    await running.settled();
  }
}

/** Work in flight, whose results are taken in the order in which it started. */
export class InOrder<W, Result> {
  private readonly running: { work: W; result: Promise<Result>; isDone: boolean }[] = [];

  add(work: W, result: Promise<Result>): void {
    const entry = { work, result, isDone: false };
    const finish = () => {
      entry.isDone = true;
    };
    // A failure is thrown when its turn comes.
    result.then(finish, finish);
    this.running.push(entry);
  }

  /** Yields the results that are ready, and waits for more until only `left` are running. */
  async *finishUntil(left: number): AsyncGenerator<[W, Result]> {
    const { running } = this;
    for (; running.length > left || running[0]?.isDone; running.shift())
      yield [running[0].work, await running[0].result];
  }

  settled(): Promise<unknown> {
    return Promise.allSettled(this.running.map(({ result }) => result));
  }
}

/** A runner for a stage that knows documents only by an index, which `idOf` turns into what its caller knows. */
export function renamingIds(runner: Runner, idOf: (index: number) => string | number): Runner {
  async function* renamed<W extends Work<unknown>>(stream: AsyncIterable<W>): AsyncGenerator<W> {
    for await (const work of stream)
      yield { ...work, ids: () => work.ids?.().map((index) => idOf(+index)) ?? [] };
  }
  const renaming: Runner = (kernel, stream, run) => runner(kernel, renamed(stream), run);
  return Object.assign(renaming, { isRemote: runner.isRemote });
}

/** Runs a kernel that has a result for each item of a batch, and yields each item with its result, in order. */
export async function* mapBatches<Item, Task, Result>(
  kernel: Kernel<Task, Result[]>,
  batches: AsyncIterable<Batch<Item, Task>>,
  { runner = onThreads, ...run }: BatchOptions,
): AsyncGenerator<[Item, Result]> {
  for await (const [{ items }, results] of runner(kernel, batches, run))
    for (const [index, item] of items.entries()) yield [item, results[index]];
}
