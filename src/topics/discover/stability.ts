import { groupsOf, labelSizes, range } from "../../core/arrays.ts";
import { zeros } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import { unitRows, type Vectors } from "../../core/vectors.ts";
import { searchTopics } from "./search.ts";

const TRIALS = 2;
/** A trial takes this share of each topic, and less if that makes too many documents; but of a small topic, all. */
const TAKEN = { share: 0.8, most: 600, fewest: 12 };

/**
 * How much of each topic comes back, from 0 to 1, when the search runs again on some of the documents from other starting
 * points: its mean Jaccard index with the most similar cluster (Hennig, 2007).
 */
export async function stabilityOf(vectors: Vectors, labels: Int32Array, run: RunOptions): Promise<number[]> {
  const topics = groupsOf(labels);
  const share = Math.min(TAKEN.share, TAKEN.most / labels.length);
  const stabilities = topics.map(() => 0);
  for (const trial of range(TRIALS)) {
    const start = Math.floor(((trial + 1) / (TRIALS + 1)) * labels.length);
    const byTurn = (a: number, b: number) => ((a + start) % labels.length) - ((b + start) % labels.length);
    const rows = topics
      .flatMap((members) => members.toSorted(byTurn).slice(0, Math.max(TAKEN.fewest, share * members.length)))
      .sort(byTurn);
    const again = await searchTopics(
      { vectors: unitRows(vectors, rows, zeros) },
      { count: topics.length },
      {
        ...run,
        onProgress: undefined,
      },
    );
    const sizes = labelSizes(again);
    for (const [topic, members] of groupsOf(rows.map((row) => labels[row])).entries()) {
      const shared = labelSizes(members.map((at) => again[at]));
      const indices = shared.map((both, cluster) => both / (members.length + sizes[cluster] - both));
      stabilities[topic] += Math.max(0, ...indices) / TRIALS;
    }
  }
  return stabilities.map((stability) => Number(stability.toFixed(2)));
}
