import { range } from "../core/arrays.ts";

/**
 * Maps items through work that waits for something else, such as a server, with at most `limit` under way. The first
 * failure aborts the signal that the others were given, and is thrown once they have ended.
 */
export async function mapConcurrently<Item, Result>(
  items: readonly Item[],
  limit: number,
  work: (item: Item, signal: AbortSignal) => Promise<Result>,
  outer?: AbortSignal,
): Promise<Result[]> {
  const failure = new AbortController();
  const signal = outer ? AbortSignal.any([outer, failure.signal]) : failure.signal;
  const results = new Array<Result>(items.length);
  let next = 0;
  async function takeTurns(): Promise<void> {
    for (let index = next++; index < items.length && !signal.aborted; index = next++)
      results[index] = await work(items[index], signal);
  }
  await Promise.all(range(limit).map(() => takeTurns().catch((error) => failure.abort(error))));
  signal.throwIfAborted();
  return results;
}
