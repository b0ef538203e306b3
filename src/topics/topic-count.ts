import { modularityByCount } from "../cluster/modularity.ts";
import { dot, zeros } from "../core/matrix.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import { sumsByLabel, type Vectors } from "../core/vectors.ts";
import type { Level } from "./descent.ts";
import { FEW_DOCUMENTS } from "./leaves.ts";
import type { TopicSettings } from "./options.ts";

/** The most topics that are chosen unasked: about what a person will read. */
const READABLE = 50;
/** Topics more alike than this would read as one, however the graph parts them. */
const TWINS = 0.7;
/** A few documents may be one topic only if they are this alike on average. */
const ONE_SUBJECT = 0.3;
const DETAIL_FACTORS = { broad: 0.5, fine: 5 };

interface SampleGraph {
  readonly vectors: Vectors;
  /** The neighbour graph of the documents in `sample`. */
  readonly graph: SparseMatrix;
  readonly sample: readonly number[];
  /** How often each document occurred. */
  readonly copies: readonly number[];
}

/** Makes a function that finds the cut of a level's tree with the highest modularity on the neighbour graph. */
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
    let best = fewest;
    // Among equals take the most topics: nothing in the graph joins them.
    for (let count = best + 1; count <= Math.min(most, level.count); count++) {
      const { similarity } = level.merges[level.count - count];
      if (similarity < TWINS && scores[count] >= scores[best]) best = count;
    }
    return best;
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
