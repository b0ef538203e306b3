import { range } from "../core/arrays.ts";
import type { Kernel } from "./kernel.ts";
import { type Range, rangesOf, TaskGroup } from "./parallel.ts";
import type { BatchOptions } from "./stream.ts";

export interface Blocks<Task> {
  readonly rows: number;
  /** A rough guess of the time for all rows on one thread. */
  readonly estimatedMs: number;
  /** Bounds the memory of one task. */
  readonly mostRows?: number;
  /** Blocks start at multiples of this, for a kernel whose rounding depends on where its rows start. */
  readonly multipleOf?: number;
  /** Large arrays should be copied slices or lie in shared memory: a view of any other takes all of it along. */
  taskFor(block: Range): Task;
}

/**
 * Runs a kernel over blocks of rows, and returns the results in the rows' order. The blocks go to other machines if
 * the run has an executor for that, and else to as many threads as are worth it.
 */
export async function mapBlocks<Task, Result>(
  kernel: Kernel<Task, Result>,
  { rows, estimatedMs, mostRows = rows, multipleOf = 1, taskFor }: Blocks<Task>,
  { executor, ...run }: BatchOptions,
): Promise<Result[]> {
  const blocksOf = (size: number) => rangesOf(rows, multipleOf * Math.max(1, Math.ceil(size / multipleOf)));
  if (!executor?.isRemote) {
    const group = new TaskGroup(run, estimatedMs);
    return group.map(kernel, blocksOf(Math.min(mostRows, rows / group.size)).map(taskFor));
  }
  async function* stream() {
    for (const block of blocksOf(mostRows))
      yield {
        task: taskFor(block),
        ids: () => range(block.end - block.start).map((row) => block.start + row),
      };
  }
  const results: Result[] = [];
  for await (const [, result] of executor(kernel, stream(), run)) results.push(result);
  return results;
}
