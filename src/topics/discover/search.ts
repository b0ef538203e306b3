/**
 * The search for topics in a few thousand documents. It starts from many small clusters. In each round the documents
 * move to the cluster that they fit best, and the clusters that are most alike merge, until no two are alike enough.
 */
import { type Merge, nearestPartners } from "../../cluster/agglomerate.ts";
import { labelSizes, numberBySize, range, sum } from "../../core/arrays.ts";
import { zeros } from "../../core/matrix.ts";
import { checkpoint, type RunOptions } from "../../core/run.ts";
import { sumsByLabel } from "../../core/vectors.ts";
import { ownCosines, profiler } from "../assign/affinity.ts";
import type { Evidence } from "../assign/evidence.ts";
import { refine } from "./refine.ts";

/** The small clusters that the search starts from: enough that a theme of one document in a hundred gets some. */
const LEAVES = { perRoot: 3, fewest: 50, rounds: 3 };
/** A round leaves at least this share of the clusters, so that the cheap merges come before the dear ones. */
const STEP = 0.7;
/**
 * Two clusters with this share of the documents each stay apart if their centred means are this far apart in cosine.
 * Smaller ones must be farther, since chance alone sets their means apart. Tight texts and a
 * large corpus lower the limit, down to `least`.
 */
const LIMIT = { cost: 0.68, share: 0.1, sizePower: 0.35, least: 0.1 };
/**
 * News and reviews lie at least this far, in cosine, from the words of their small clusters. Texts that lie nearer
 * repeat each other, as requests to a help desk do, and there a small difference is another request.
 */
const TIGHT = { spread: 0.65, power: 5 };
/** A corpus of more words than this bears finer topics. */
const LARGE = { words: 300_000, power: 0.3 };
/** Clusters more alike than this would read as one topic, however tight they are. */
const TWINS = 0.7;
/** A cluster is a scrap if it is smaller than both of these. */
const SCRAP = { perRoot: 0.35, most: 15 };

/**
 * Labels distinct documents, which come in random order: with exactly `count` topics, or with as many as they bear.
 * `corpusWords` is the size of the corpus that they are a sample of.
 */
export async function searchTopics(
  evidence: Evidence,
  { count, corpusWords = 0 }: { count?: number; corpusWords?: number },
  run: RunOptions,
): Promise<Int32Array> {
  const { vectors } = evidence;
  const { rows } = vectors;
  const leaves = Math.min(
    rows,
    Math.max(LEAVES.fewest, Math.round(LEAVES.perRoot * Math.sqrt(rows)), 2 * (count ?? 0)),
  );
  const seeds = Int32Array.from(range(rows), (row) => (row < leaves ? row : -1));
  let labels = await refine({ vectors }, seeds, LEAVES.rounds, run);
  const limit = count ? Infinity : limitOf(evidence, labels, corpusWords);
  const tablesFor = profiler(evidence, run);
  for (;;) {
    const sizes = labelSizes(labels);
    await checkpoint(run, "Clustering", leaves - sizes.length, leaves);
    const offered = await nearestPartners(
      sumsByLabel(vectors, labels, zeros(vectors.cols, sizes.length)),
      sizes,
    );
    const wanted = offered.filter(
      (merge) =>
        sizes[merge.from] < fewestInTopic(rows) || merge.similarity > TWINS || costOf(merge, sizes) < limit,
    );
    const homes = merged(wanted, sizes.length, Math.max(count ?? 1, Math.floor(sizes.length * STEP)));
    if (homes.every((home, cluster) => home === cluster)) return labels;
    labels = await refine(evidence, numberBySize(labels.map((label) => homes[label])), 1, run, tablesFor);
  }
}

/** The size below which a cluster of so many documents is a scrap. */
export const fewestInTopic = (documents: number) =>
  Math.min(SCRAP.most, Math.floor(SCRAP.perRoot * Math.sqrt(documents)));

/** The cost below which clusters merge. */
function limitOf({ words }: Evidence, labels: Int32Array, corpusWords: number): number {
  if (!words) return LIMIT.cost;
  const spread = 1 - sum(ownCosines(words, labels)) / labels.length;
  const tightness = Math.min(1, (spread / TIGHT.spread) ** TIGHT.power);
  const size = Math.min(1, (LARGE.words / corpusWords) ** LARGE.power);
  return Math.max(LIMIT.least, LIMIT.cost * tightness * size);
}

/** Among a handful of documents a share means little, so they count as more. */
function costOf({ from: a, into: b, similarity }: Merge, sizes: readonly number[]): number {
  return (
    (1 - similarity) *
    ((2 * sizes[a] * sizes[b]) / (sizes[a] + sizes[b]) / Math.max(sum(sizes), LEAVES.fewest) / LIMIT.share) **
      LIMIT.sizePower
  );
}

/** The cluster that each ends up in. None takes part in two merges, since the first changes what it is. */
function merged(merges: readonly Merge[], clusters: number, fewest: number): number[] {
  const [homes, isTaken] = [range(clusters), new Uint8Array(clusters)];
  let left = clusters;
  for (const { from, into } of merges) {
    if (left <= fewest || isTaken[from] || isTaken[into]) continue;
    homes[from] = into;
    isTaken[from] = isTaken[into] = 1;
    left--;
  }
  return homes;
}
