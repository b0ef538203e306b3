import { rowProducts } from "../compute/products.ts";
import { labelSizes, sum } from "../core/arrays.ts";
import { type Matrix, normalizeRows, pickRows, sliceRows } from "../core/matrix.ts";
import { randomSource } from "../core/random.ts";
import { checkpoint, type RunOptions } from "../core/run.ts";

export interface Partition {
  readonly labels: Int32Array;
  /** Each point's cosine to its cluster's centre. */
  readonly cosines: Float32Array;
}

const STARTS = 6;
const MAX_ROUNDS = 30;
const SETTLED_SHARE = 0.003;

/**
 * Weighted spherical k-means (Dhillon and Modha, 2001) of at least `count` unit vectors: the best of a few starts.
 * No cluster is empty.
 */
export async function kMeans(
  points: Matrix,
  weights: Float32Array,
  count: number,
  run: RunOptions,
): Promise<Partition> {
  const random = randomSource(run.seed ?? 0);
  const tries: (Partition & { fit: number })[] = [];
  for (let start = 0; start < STARTS; start++) {
    let partition = await assign(points, await spreadCentres(points, weights, count, random));
    for (let round = 0; round < MAX_ROUNDS; round++) {
      await checkpoint(run, "Clustering", start, STARTS);
      const { labels } = partition;
      partition = await assign(points, centresOf(points, weights, labels, count));
      const moved = partition.labels.filter((label, row) => label !== labels[row]).length;
      if (moved <= SETTLED_SHARE * points.rows) break;
    }
    tries.push({ ...partition, fit: sum(partition.cosines.map((cosine, row) => cosine * weights[row])) });
  }
  return tries.reduce((best, other) => (other.fit > best.fit ? other : best));
}

/** Gives each empty cluster the point that gains most by moving there, of those that another can spare. */
export function fillEmptyClusters(
  labels: Int32Array,
  count: number,
  gainOf: (point: number, cluster: number) => number,
): void {
  const sizes = labelSizes(labels);
  for (let cluster = 0; cluster < count; cluster++) {
    if (sizes[cluster] > 0) continue;
    let best = -1;
    for (const [point, label] of labels.entries()) {
      const isSpare = label < 0 || sizes[label] > 1;
      if (isSpare && (best < 0 || gainOf(point, cluster) > gainOf(best, cluster))) best = point;
    }
    if (labels[best] >= 0) sizes[labels[best]]--;
    labels[best] = cluster;
    sizes[cluster] = 1;
  }
}

/** k-means++ (Arthur and Vassilvitskii, 2007): each centre is likelier to be a point far from those before it. */
async function spreadCentres(points: Matrix, weights: Float32Array, count: number, random: () => number) {
  const odds = weights.map((weight) => 2 * weight);
  const chosen: number[] = [];
  while (chosen.length < count) {
    let pick = 0;
    for (let left = random() * sum(odds) - odds[0]; left > 0 && pick < odds.length - 1; )
      left -= odds[++pick];
    chosen.push(pick);
    const { data: cosines } = await rowProducts(points, sliceRows(points, pick, pick + 1));
    for (let row = 0; row < odds.length; row++)
      odds[row] = Math.min(odds[row], weights[row] * (1 - cosines[row]));
  }
  return pickRows(points, chosen);
}

async function assign(points: Matrix, centres: Matrix): Promise<Partition> {
  const { rows, cols, data } = await rowProducts(points, centres);
  const labels = new Int32Array(rows);
  for (let row = 0; row < rows; row++) {
    let best = 0;
    for (let col = 1; col < cols; col++) if (data[row * cols + col] > data[row * cols + best]) best = col;
    labels[row] = best;
  }
  fillEmptyClusters(labels, cols, (row) => -data[row * cols + labels[row]]);
  return { labels, cosines: new Float32Array(rows).map((_, row) => data[row * cols + labels[row]]) };
}

function centresOf(
  { rows, cols, data }: Matrix,
  weights: Float32Array,
  labels: Int32Array,
  count: number,
): Matrix {
  const sums = new Float32Array(count * cols);
  for (let row = 0; row < rows; row++) {
    const [first, weight] = [labels[row] * cols, weights[row]];
    for (let col = 0; col < cols; col++) sums[first + col] += weight * data[row * cols + col];
  }
  return normalizeRows({ rows: count, cols, data: sums });
}
