import { columnProducts } from "../compute/products.ts";
import { labelSizes, numberBySize, range, sum } from "../core/arrays.ts";
import { type Matrix, zeros } from "../core/matrix.ts";
import { UnionFind } from "../core/union-find.ts";
import { sumsByLabel, type Vectors } from "../core/vectors.ts";

/** Cluster `from` joins cluster `into`, which keeps its number. */
export interface Merge {
  readonly into: number;
  readonly from: number;
  /** The cosine of their centred means. */
  readonly similarity: number;
}

/**
 * How much size counts against a merge. At 1, as in Ward's linkage, big subjects are torn up to make even
 * clusters; at 0 small outlying clusters outlast everything.
 */
const SIZE_EXPONENT = 0.35;

/**
 * Merges clusters two at a time until one is left. Clusters are compared by the directions in which their
 * means depart from the mean of all, so that what every document shares does not count.
 */
export function agglomerate(vectors: Vectors, labels: Int32Array, count?: number): Promise<Merge[]> {
  const found = labelSizes(labels);
  const sizes = range(count ?? found.length).map((label) => found[label] ?? 0);
  return agglomerateSums(sumsByLabel(vectors, labels, zeros(vectors.cols, sizes.length)), sizes);
}

/** The same from each cluster's size and the sum of its vectors, a column a cluster. It uses both up. */
export async function agglomerateSums(sums: Matrix, sizes: number[]): Promise<Merge[]> {
  const products = await centredProducts(sums, sizes);
  const cosineOf = (a: number, b: number) => cosineIn(products, a, b);
  const costOf = (a: number, b: number) => costOfMerging(cosineOf(a, b), sizes[a], sizes[b]);
  const live = range(sizes.length);
  const costs = live.map((a) => new Float64Array(a).map((_, b) => costOf(a, b)));

  const merges: Merge[] = [];
  while (live.length > 1) {
    const { into, from } = cheapest(costs, live);
    merges.push({ into, from, similarity: cosineOf(into, from) });
    live.splice(live.indexOf(from), 1);
    sizes[into] += sizes[from];
    foldInto(products, into, from);
    for (const other of live) {
      if (other !== into) costs[Math.max(into, other)][Math.min(into, other)] = costOf(into, other);
    }
  }
  return merges;
}

/** Each cluster's merge with the one that it would soonest join, cheapest first. It uses the sums up. */
export async function nearestPartners(sums: Matrix, sizes: number[]): Promise<Merge[]> {
  const products = await centredProducts(sums, sizes);
  const choices = sizes.map((size, from) => {
    let best = { from, into: from, similarity: -1, cost: Infinity };
    for (let into = 0; into < sizes.length; into++) {
      const similarity = cosineIn(products, from, into);
      const cost = costOfMerging(similarity, size, sizes[into]);
      if (into !== from && cost < best.cost) best = { from, into, similarity, cost };
    }
    return best;
  });
  return choices.filter(({ from, into }) => from !== into).sort((a, b) => a.cost - b.cost);
}

const cosineIn = (products: readonly Float64Array[], a: number, b: number) =>
  products[a][b] / (Math.sqrt(Math.abs(products[a][a] * products[b][b])) || 1);

const costOfMerging = (cosine: number, a: number, b: number) =>
  (1 - cosine) * ((a * b) / (a + b || 1)) ** SIZE_EXPONENT;

/** Makes merges until `count` clusters are left. */
export function cutTree(labels: Int32Array, merges: readonly Merge[], count: number): Int32Array {
  const clusters = merges.length + 1;
  const sets = new UnionFind(clusters);
  for (const { into, from } of merges.slice(0, Math.max(0, clusters - count))) sets.union(into, from);
  return numberBySize(labels.map((label) => (label < 0 ? label : sets.find(label))));
}

/** Adds a row and column of a table of sums between clusters to another's. */
function foldInto(table: readonly Float64Array[], into: number, from: number): void {
  for (let other = 0; other < table.length; other++) table[into][other] += table[from][other];
  for (const row of table) row[into] += row[from];
}

/** The dot products of the clusters' summed vectors, each less its share of the sum of all. */
async function centredProducts(sums: Matrix, sizes: number[]): Promise<Float64Array[]> {
  const count = sizes.length;
  const points = sum(sizes);
  for (let start = 0; start < sums.data.length; start += count) {
    const mean = sum(sums.data.subarray(start, start + count)) / points;
    for (let label = 0; label < count; label++) sums.data[start + label] -= sizes[label] * mean;
  }
  const { data } = await columnProducts(sums, sums);
  return range(count).map((a) => Float64Array.from(data.subarray(a * count, (a + 1) * count)));
}

function cheapest(costs: readonly Float64Array[], live: readonly number[]) {
  let best = { into: live[0], from: live[1] };
  let least = Infinity;
  for (let i = 1; i < live.length; i++) {
    const row = costs[live[i]];
    for (let j = 0; j < i; j++) {
      if (row[live[j]] >= least) continue;
      least = row[live[j]];
      best = { into: live[j], from: live[i] };
    }
  }
  return best;
}
