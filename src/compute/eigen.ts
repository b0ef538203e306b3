import { range, topIndices } from "../core/arrays.ts";
import { type Matrix, scaleColumns, zeros } from "../core/matrix.ts";
import { diagonalize, tridiagonalize } from "./tridiagonal.ts";

export interface Eigen {
  /** Largest first. */
  readonly values: number[];
  /** One eigenvector a column. */
  readonly vectors: Matrix;
}

/** At most `wanted` leading eigenpairs of a small symmetric matrix, down to a share of the largest value. */
export function symmetricEigen(
  { rows: size, data }: { rows: number; data: Float32Array | Float64Array },
  wanted: number,
  negligible: number,
): Eigen {
  const reduced = tridiagonalize(
    range(size).map((row) => new Float64Array(data.subarray(row * size, (row + 1) * size))),
  );
  diagonalize(reduced);
  const { diagonal, basis } = reduced;
  const kept = topIndices(diagonal, wanted).filter(
    (at, _, all) => diagonal[at] > negligible * diagonal[all[0]],
  );
  const vectors = zeros(size, kept.length);
  for (const [col, at] of kept.entries()) {
    for (let row = 0; row < size; row++) vectors.data[row * kept.length + col] = basis[at][row];
  }
  return { values: kept.map((at) => diagonal[at]), vectors };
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
