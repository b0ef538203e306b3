import { sum } from "../../../core/arrays.ts";
import { beyondChance, type Difference } from "./differences.ts";
import { fisherTest } from "./distributions.ts";

/** For each topic, the rows of the documents that mention it. A document may be in several topics, or none. */
export type Members = readonly (readonly number[])[];

/** Documents sorted into periods or groups. */
export interface Slices {
  /** Each document's slice, or -1. */
  readonly places: ArrayLike<number>;
  readonly count: number;
}

/** How many of some documents each slice has; by default, of all. */
export function sizesIn({ places, count }: Slices, rows?: readonly number[]): number[] {
  const sizes = new Array<number>(count).fill(0);
  for (let at = 0; at < (rows ?? places).length; at++) {
    const place = places[rows ? rows[at] : at];
    if (place >= 0) sizes[place]++;
  }
  return sizes;
}

/** The rows of some documents in each slice. */
export function rowsIn({ places, count }: Slices, rows: Iterable<number>): number[][] {
  const slices = Array.from({ length: count }, (): number[] => []);
  for (const row of rows) slices[places[row]]?.push(row);
  return slices;
}

/** For each topic and group, whether the topic's share there differs from its share of the other groups. */
export function shareDifferences(
  topics: readonly (readonly number[])[],
  totals: readonly number[],
): Difference[][] {
  const all = sum(totals);
  const comparisons = topics.flatMap((sizes) => {
    const topic = sum(sizes);
    return totals.map((group, at) => ({
      gap: sizes[at] * all - topic * group,
      chance: topic % all && group % all ? fisherTest(sizes[at], topic, group, all) : Number.NaN,
    }));
  });
  const differences = beyondChance(comparisons);
  return topics.map((_, topic) => differences.slice(topic * totals.length, (topic + 1) * totals.length));
}

/** The documents that mention any of some topics, each once. */
export function unionOf(members: Members, topics: readonly number[]): readonly number[] {
  if (topics.length === 1) return members[topics[0]];
  const rows = Int32Array.from(topics.flatMap((topic) => members[topic])).sort();
  return [...rows.filter((row, at) => row !== rows[at - 1])];
}

/** Those of some documents that mention no topic. */
export function withoutTopic(members: Members, rows: readonly number[]): number[] {
  const isMember = new Uint8Array((rows.at(-1) ?? 0) + 1);
  for (const own of members) for (const row of own) isMember[row] = 1;
  return rows.filter((row) => !isMember[row]);
}
