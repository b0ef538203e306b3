import { type RunOptions, runOf } from "../core/run.ts";
import type { Kernel } from "./kernel.ts";
import { TaskGroup } from "./parallel.ts";
import { SharedPool, TASKS_PER_THREAD } from "./pools.ts";

/** One piece of a long job. How a job is cut must not depend on the threads, or it could not resume with others. */
export interface Work<Task> {
  readonly task: Task;
  /** The ids of its documents, for the message if it fails. */
  readonly ids?: () => readonly (string | number)[];
}

export interface Batch<Item, Task> extends Work<Task> {
  readonly items: readonly Item[];
}

/** Runs a kernel over a stream of work, a bounded amount at a time, and yields each piece with its result, in order. */
export interface Executor {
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
  executor?: Executor;
}

/** Finished batches that may wait for an earlier one, so that a thread's slow start holds nothing up. */
const WAITING = 24;

export async function* onThreads<Task, Result, W extends Work<Task>>(
  kernel: Kernel<Task, Result>,
  stream: AsyncIterable<W>,
  run: RunOptions,
): AsyncGenerator<[W, Result]> {
  const here = { ...kernel, run: (task: Task) => kernel.run(task, { ...runOf(run), onProgress: undefined }) };
  const shared = SharedPool.of(run);
  const alone = new TaskGroup(run, 0);
  const running = new InOrder<W, Result>();
  let [isFirst, room, handedOut] = [true, 0, 0];
  try {
    for await (const work of stream) {
      const runHere = () => alone.run(here, work.task);
      if (kernel.isResident) {
        // One batch at a time, but while its model's threads work, this one writes the last and reads the next.
        running.add(work, running.settled().then(runHere));
        yield* running.finishUntil(1);
        continue;
      }
      // The first batch may be the only one, and its time goes into loading dictionaries.
      const pool = isFirst ? undefined : shared;
      isFirst = false;
      if (room === 0 && pool?.wouldHelp()) {
        await pool.start();
        room = TASKS_PER_THREAD * pool.size;
      }
      if (shared && handedOut < room) {
        run.signal?.throwIfAborted();
        handedOut++;
        running.add(
          work,
          shared.run(kernel, work.task).finally(() => handedOut--),
        );
      } else {
        running.add(work, Promise.resolve(await (pool?.workAlone(runHere) ?? runHere())));
      }
      yield* running.finishUntil(room > 0 ? WAITING + room : 0);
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

/** Options for a stage that knows documents only by row. If a batch fails, `idOf` says which documents it held. */
export function withRowIds<Options extends BatchOptions>(
  options: Options,
  idOf: (row: number) => string | number,
): Options {
  const { executor } = options;
  if (!executor) return options;
  async function* renamed<W extends Work<unknown>>(stream: AsyncIterable<W>): AsyncGenerator<W> {
    for await (const work of stream)
      yield { ...work, ids: () => work.ids?.().map((row) => idOf(+row)) ?? [] };
  }
  const renaming: Executor = (kernel, stream, run) => executor(kernel, renamed(stream), run);
  return { ...options, executor: Object.assign(renaming, { isRemote: executor.isRemote }) };
}

/** Runs a kernel that has a result for each item of a batch, and yields each item with its result, in order. */
export async function* mapBatches<Item, Task, Result>(
  kernel: Kernel<Task, Result[]>,
  batches: AsyncIterable<Batch<Item, Task>>,
  { executor = onThreads, ...run }: BatchOptions,
): AsyncGenerator<[Item, Result]> {
  for await (const [{ items }, results] of executor(kernel, batches, run))
    for (const [index, item] of items.entries()) yield [item, results[index]];
}
