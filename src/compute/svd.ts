import { type Matrix, zeros } from "../core/matrix.ts";
import { fillRandom } from "../core/random.ts";
import { checkpoint, type RunOptions } from "../core/run.ts";
import { type SparseMatrix, transpose } from "../core/sparse.ts";
import { symmetricEigen } from "./eigen.ts";
import { orthonormalize } from "./orthonormal.ts";
import { columnProducts, multiply, multiplySparse } from "./products.ts";

export interface Svd {
  /** Largest first. There are fewer than were asked for when the matrix has a lower rank. */
  readonly singularValues: number[];
  /** One right singular vector a column, with its largest entry positive. */
  readonly components: Matrix;
}

const OVERSAMPLING = 8;
const POWER_ITERATIONS = 5;
/** Squared singular values below this share of the largest are rounding error. */
const NEGLIGIBLE = 1e-6;

/** The leading singular values and vectors, by randomized subspace iteration (Halko et al., 2011). */
export async function truncatedSvd(matrix: SparseMatrix, rank: number, run: RunOptions = {}): Promise<Svd> {
  const width = Math.min(rank + OVERSAMPLING, matrix.rows, matrix.cols);
  if (width === 0) return { singularValues: [], components: zeros(matrix.cols, 0) };

  const transposed = transpose(matrix);
  const left = zeros(matrix.rows, width);
  const right = zeros(matrix.cols, width);
  fillRandom(right.data, run.seed ?? 0);
  for (let iteration = 0; iteration <= POWER_ITERATIONS; iteration++) {
    await checkpoint(run, "Encoding", iteration, POWER_ITERATIONS + 1);
    await orthonormalize(await multiplySparse(matrix, right, run, left));
    if (iteration === POWER_ITERATIONS) await orthonormalize(left);
    await multiplySparse(transposed, left, run, right);
  }

  const gram = await columnProducts(right, right);
  const { values, vectors } = await symmetricEigen(gram, Math.min(rank, width));
  const singularValues = values.filter((value) => value > NEGLIGIBLE * values[0]).map(Math.sqrt);
  const rotation = zeros(width, singularValues.length);
  for (let row = 0; row < width; row++) {
    for (const [col, value] of singularValues.entries()) {
      rotation.data[row * rotation.cols + col] = vectors.data[row * vectors.cols + col] / value;
    }
  }
  return { singularValues, components: fixSigns(await multiply(right, rotation)) };
}

function fixSigns(components: Matrix): Matrix {
  const { rows, cols, data } = components;
  const largest = new Float32Array(cols);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++, at++) {
      if (Math.abs(data[at]) > Math.abs(largest[col])) largest[col] = data[at];
    }
  }
  const signs = largest.map(Math.sign);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++, at++) data[at] *= signs[col];
  }
  return components;
}
