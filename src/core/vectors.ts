import { range } from "./arrays.ts";
import { type Matrix, normalize, pickRows, rowOf } from "./matrix.ts";
import { pickSparseRows, rowValues, type SparseMatrix } from "./sparse.ts";

/** A vector a row, dense or sparse. */
export type Vectors = Matrix | SparseMatrix;

export function isSparse(vectors: Vectors): vectors is SparseMatrix {
  return "offsets" in vectors;
}

/** The stored values of a row. */
export function valuesOf(vectors: Vectors, row: number): Float32Array {
  return isSparse(vectors) ? rowValues(vectors, row) : rowOf(vectors, row);
}

/** A copy of some rows, scaled to unit length. */
export function unitRows(vectors: Vectors, rows: ArrayLike<number> = range(vectors.rows)): Vectors {
  const picked = isSparse(vectors) ? pickSparseRows(vectors, rows) : pickRows(vectors, rows);
  for (let row = 0; row < picked.rows; row++) normalize(valuesOf(picked, row));
  return picked;
}

/** Writes the sum of the vectors that carry each label into that column of `sums`. Label -1 is left out. */
export function sumsByLabel(vectors: Vectors, labels: Int32Array, sums: Matrix): Matrix {
  sums.data.fill(0);
  for (let row = 0; row < vectors.rows; row++) addToColumn(vectors, row, 1, sums, labels[row]);
  return sums;
}

/** Adds a multiple of one vector to a column of `sums`, unless that column is -1. */
export function addToColumn(
  vectors: Vectors,
  row: number,
  scale: number,
  sums: Matrix,
  column: number,
): void {
  if (column < 0) return;
  const { cols: width, data } = sums;
  if (isSparse(vectors)) {
    const { offsets, columns, values } = vectors;
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      data[columns[at] * width + column] += scale * values[at];
  } else {
    const { cols, data: values } = vectors;
    for (let col = 0; col < cols; col++) data[col * width + column] += scale * values[row * cols + col];
  }
}
