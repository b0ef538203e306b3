import { range } from "../core/arrays.ts";
import { type Matrix, scaleColumns, zeros } from "../core/matrix.ts";

export interface Eigen {
  /** Largest first. */
  readonly values: number[];
  /** One eigenvector a column. */
  readonly vectors: Matrix;
}

/** At most `wanted` leading eigenpairs of a small symmetric matrix, down to a share of the largest value. */
export async function symmetricEigen(
  { rows: size, data }: { rows: number; data: Float32Array | Float64Array },
  wanted: number,
  negligible: number,
): Promise<Eigen> {
  const { EigenvalueDecomposition } = await import("ml-matrix");
  const rows = range(size).map((row) => Array.from(data.subarray(row * size, (row + 1) * size)));
  const solved = new EigenvalueDecomposition(rows, { assumeSymmetric: true });
  const values = solved.realEigenvalues
    .toReversed()
    .filter((value, at, all) => at < wanted && value > negligible * all[0]);
  const vectors = zeros(size, values.length);
  for (let row = 0; row < size; row++) {
    for (const col of values.keys())
      vectors.data[row * values.length + col] = solved.eigenvectorMatrix.get(row, size - 1 - col);
  }
  return { values, vectors };
}

/** Turns each column, in place, so that its largest entry is positive: an eigenvector's sign is otherwise chance. */
export function fixSigns(vectors: Matrix): Matrix {
  const { rows, cols, data } = vectors;
  const largest = new Float32Array(cols);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++, at++) {
      if (Math.abs(data[at]) > Math.abs(largest[col])) largest[col] = data[at];
    }
  }
  return scaleColumns(vectors, largest.map(Math.sign));
}
