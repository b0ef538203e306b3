import { type Matrix, scaleColumns, zeros } from "../core/matrix.ts";
import { fillRandom } from "../core/random.ts";
import { checkpoint, type RunOptions } from "../core/run.ts";
import { type SparseMatrix, transpose } from "../core/sparse.ts";
import { fixSigns, symmetricEigen } from "./eigen.ts";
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
    await orthonormalize(await multiplySparse(matrix, right, run, left), run);
    if (iteration === POWER_ITERATIONS) await orthonormalize(left, run);
    await multiplySparse(transposed, left, run, right);
  }

  const gram = await columnProducts(right, right);
  const { values, vectors } = await symmetricEigen(gram, rank, NEGLIGIBLE);
  const rotation = scaleColumns(
    vectors,
    values.map((value) => value ** -0.5),
  );
  return { singularValues: values.map(Math.sqrt), components: fixSigns(await multiply(right, rotation)) };
}
