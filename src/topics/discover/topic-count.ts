import { modularityByCount } from "../../cluster/modularity.ts";
import { argmax, range, sum } from "../../core/arrays.ts";
import { dot, zeros } from "../../core/matrix.ts";
import type { SparseMatrix } from "../../core/sparse.ts";
import { sumsByLabel, type Vectors } from "../../core/vectors.ts";
import type { TopicSettings } from "../options.ts";
import type { Level } from "./descent.ts";
import { FEW_DOCUMENTS } from "./leaves.ts";

/** The most topics that are chosen unasked: about what a person will read. */
const READABLE = 50;
/** Topics more alike than this would read as one, however the graph parts them. */
const TWINS = 0.7;
/** A few documents may be one topic only if they are this alike on average. */
const ONE_SUBJECT = 0.3;
/** Modularities this close differ only by the seed. */
const NEARLY = 0.003;
const DETAIL_FACTORS = { broad: 0.5, fine: 5 };

interface SampleGraph {
  readonly vectors: Vectors;
  /** The neighbour graph of the documents in `sample`. */
  readonly graph: SparseMatrix;
  readonly sample: readonly number[];
  /** How often each document occurred. */
  readonly copies: readonly number[];
}

/** Makes a function that finds where a level's tree is best cut, by modularity on the neighbour graph. */
export function topicCounter(
  { vectors, graph, sample, copies }: SampleGraph,
  leaves: Level,
): (level: Level) => number {
  const documents = copies.length;
  const loops = sample.map((row) => copies[row] - 1);
  const modularities = ({ labels, merges }: Level, resolution: number) =>
    modularityByCount({ graph, loops, labels: sample.map((row) => labels[row]) }, merges, resolution);

  // A larger corpus bears finer topics. Edges that leave their leaf are largely chance, and reward any merge;
  // a resolution of 1 cancels exactly that reward.
  const chance = 1 - modularities(leaves, 0)[leaves.count];
  const resolution = chance + (1 - chance) * Math.min(1.2, Math.max(0.42, Math.sqrt(documents) / 120));
  const fewest = documents <= FEW_DOCUMENTS && meanCosine(vectors) >= ONE_SUBJECT ? 1 : 2;
  const most = Math.min(READABLE, Math.ceil(1.5 * Math.sqrt(documents)));

  return (level) => {
    const scores = modularities(level, resolution);
    const counts = range(Math.max(fewest, Math.min(most, level.count)) + 1).filter(
      (count) => count === fewest || (count > fewest && level.merges[level.count - count].similarity < TWINS),
    );
    // Among equals take the most topics: nothing in the graph joins them.
    const best = counts.reduce((lead, count) => (scores[count] >= scores[lead] ? count : lead));
    if (documents <= FEW_DOCUMENTS || counts.length === 1) return best;

    // Where many cuts are nearly as good, chance decides which is best, but not where their middle lies.
    const weights = counts.map((count) => Math.exp((scores[count] - scores[best]) / NEARLY));
    const middle = sum(counts.map((count, at) => count * weights[at])) / sum(weights);
    return counts[argmax(counts.map((count) => -Math.abs(count - middle)))];
  };
}

export function countAtDetail(natural: number, detail: TopicSettings["detail"]): number {
  return detail ? Math.max(Math.min(natural, 2), Math.floor(natural * DETAIL_FACTORS[detail])) : natural;
}

/** Between two of some unit vectors. */
function meanCosine(vectors: Vectors): number {
  const { rows, cols } = vectors;
  const { data: total } = sumsByLabel(vectors, new Int32Array(rows), zeros(cols, 1));
  return rows > 1 ? (dot(total, total) - rows) / (rows * (rows - 1)) : 1;
}
