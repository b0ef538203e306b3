import { orthonormalize } from "../compute/orthonormal.ts";
import { multiplySparse } from "../compute/products.ts";
import { type Matrix, zeros } from "../core/matrix.ts";
import { fillRandom } from "../core/random.ts";
import type { RunOptions } from "../core/run.ts";
import { share } from "../core/shared.ts";
import { rowSums, type SparseMatrix } from "../core/sparse.ts";

/** The width at which sparse products run fastest. */
const WIDTH = 8;
const STEPS = 32;
const STEPS_BETWEEN_ORTHONORMALIZING = 8;

/**
 * Seven coordinates a vertex that vary slowly along the graph's edges, by subspace iteration on its normalized
 * adjacency. Unlike converged eigenvectors, these blends also keep many separate components apart.
 */
export async function smoothCoordinates(graph: SparseMatrix, run: RunOptions): Promise<Matrix> {
  const { rows, offsets, columns } = graph;
  const roots = rowSums(graph).map(Math.sqrt);
  const adjacency = { ...graph, values: share(graph.values.slice()) };
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      adjacency.values[at] /= roots[row] * roots[columns[at]] || 1;
  }

  let [basis, spare] = [zeros(rows, WIDTH), zeros(rows, WIDTH)];
  fillRandom(basis.data, run.seed ?? 0);
  // The first eigenvector is known and says nothing; holding it in place keeps it out of the others.
  for (let row = 0; row < rows; row++) basis.data[row * WIDTH] = roots[row];
  for (let step = 1; step <= STEPS; step++) {
    [basis, spare] = [await multiplySparse(adjacency, basis, run, spare), basis];
    if (step % STEPS_BETWEEN_ORTHONORMALIZING === 0) await orthonormalize(basis, run);
  }

  const coordinates = zeros(rows, WIDTH - 1);
  for (let row = 0; row < rows; row++) {
    for (let col = 1; col < WIDTH; col++) {
      coordinates.data[row * coordinates.cols + col - 1] = basis.data[row * WIDTH + col] / (roots[row] || 1);
    }
  }
  return coordinates;
}
