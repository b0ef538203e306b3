import { addScaled, type Matrix, scaleColumns, zeros } from "../core/matrix.ts";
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
/**
 * Each iteration multiplies by A·Aᵀ less a shift, which is this share of the least eigenvalue that is kept. Shifts damp
 * the rest of the spectrum (Feng et al., 2024), so that these three are as exact as scikit-learn's five plain ones.
 */
const SHIFTS = [0, 0.5, 0.8];
/** Squared singular values below this share of the largest are rounding error. */
const NEGLIGIBLE = 1e-6;

/** The leading singular values and vectors, by randomized subspace iteration (Halko et al., 2011). */
export async function truncatedSvd(matrix: SparseMatrix, rank: number, run: RunOptions = {}): Promise<Svd> {
  const width = Math.min(rank + OVERSAMPLING, matrix.rows, matrix.cols);
  if (width === 0) return { singularValues: [], components: zeros(matrix.cols, 0) };

  const transposed = transpose(matrix);
  let [left, previous] = [zeros(matrix.rows, width), zeros(matrix.rows, width)];
  const right = zeros(matrix.cols, width);
  fillRandom(right.data, run.seed ?? 0);
  await orthonormalize(await multiplySparse(matrix, right, run, left), run);
  let leastKept = 0;
  for (const [iteration, share] of SHIFTS.entries()) {
    await checkpoint(run, "Encoding", iteration, SHIFTS.length);
    await multiplySparse(transposed, left, run, right);
    [left, previous] = [await multiplySparse(matrix, right, run, previous), left];
    const shift = share * leastKept;
    addScaled(left.data, previous.data, -shift);
    leastKept = shift + (await orthonormalize(left, run));
  }
  await orthonormalize(left, run);
  await multiplySparse(transposed, left, run, right);

  const gram = await columnProducts(right, right);
  const { values, vectors } = symmetricEigen(gram, rank, NEGLIGIBLE);
  const rotation = scaleColumns(
    vectors,
    values.map((value) => value ** -0.5),
  );
  return { singularValues: values.map(Math.sqrt), components: fixSigns(await multiply(right, rotation)) };
}
