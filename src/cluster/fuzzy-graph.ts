import { sharedFloats, sharedInts } from "../core/shared.ts";
import { rowValues, SparseBuilder, type SparseMatrix, transpose } from "../core/sparse.ts";
import type { Neighbours } from "./neighbour-search.ts";

/** Cosines this close differ only by rounding. */
const SAME = 1e-6;

/** UMAP's symmetric graph: how sure it is, from 0 to 1, that two points are neighbours. */
export function fuzzyGraph(neighbours: Neighbours): SparseMatrix {
  const { rows, k, indices, similarities } = neighbours;
  const outgoing = {
    rows,
    cols: rows,
    offsets: sharedInts(rows + 1).map((_, row) => row * k),
    columns: indices,
    values: sharedFloats(rows * k),
  };
  for (let row = 0; row < rows; row++) {
    calibrate(similarities.subarray(row * k, (row + 1) * k), rowValues(outgoing, row));
  }
  // Unlike the reference, we do not join points that have nothing in common, even for want of others.
  for (let at = 0; at < rows * k; at++) if (similarities[at] < SAME) outgoing.values[at] = 0;

  const incoming = transpose(outgoing);
  const graph = new SparseBuilder(2 * rows * k);
  const forward = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    for (let at = row * k; at < (row + 1) * k; at++) {
      forward[indices[at]] = outgoing.values[at];
      graph.add(indices[at], outgoing.values[at]);
    }
    // The fuzzy union a + b - ab.
    for (let at = incoming.offsets[row]; at < incoming.offsets[row + 1]; at++) {
      const other = incoming.columns[at];
      graph.add(other, incoming.values[at] * (1 - forward[other]));
    }
    for (let at = row * k; at < (row + 1) * k; at++) forward[indices[at]] = 0;
    graph.endRow();
  }
  return graph.build(rows);
}

/** Writes exp(-rate × distance past the nearest neighbour), at the rate where these sum to log₂(k + 1). */
function calibrate(similarities: Float32Array, weights: Float32Array): void {
  const nearest = similarities.find((similarity) => similarity < 1 - SAME) ?? 1;
  const target = Math.log2(weights.length + 1);
  // The sum is convex and falling in the rate, so Newton's method from 0 climbs to the root without passing it.
  for (let step = 0, rate = 0; step < 20; step++) {
    let total = 0;
    let slope = 0;
    for (let i = 0; i < weights.length; i++) {
      const gap = Math.max(0, nearest - similarities[i]);
      weights[i] = Math.exp(-rate * gap);
      total += weights[i];
      slope += gap * weights[i];
    }
    if (total - target < 1e-3 || slope < 1e-9) return;
    rate += (total - target) / slope;
  }
}
