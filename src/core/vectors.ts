import { range } from "./arrays.ts";
import { type Matrix, normalizeRows, pickRows, rowOf, sliceRows } from "./matrix.ts";
import { share } from "./shared.ts";
import {
  normalizeSparseRows,
  pickSparseRows,
  rowValues,
  type SparseMatrix,
  sliceSparseRows,
} from "./sparse.ts";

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
export function unitRows(
  vectors: Vectors,
  rows: ArrayLike<number> = range(vectors.rows),
  allocate?: (rows: number, cols: number) => Matrix,
): Vectors {
  return isSparse(vectors)
    ? normalizeSparseRows(pickSparseRows(vectors, rows))
    : normalizeRows(pickRows(vectors, rows, allocate));
}

/** A view of rows `start` up to `end`. */
export function sliceVectors(vectors: Vectors, start: number, end: number): Vectors {
  return isSparse(vectors) ? sliceSparseRows(vectors, start, end) : sliceRows(vectors, start, end);
}

/** The same vectors in memory that threads share, where any but a small sparse matrix is already. */
export function shareVectors(vectors: Vectors): Vectors {
  return isSparse(vectors) ? vectors : { ...vectors, data: share(vectors.data) };
}

/** The product of one vector with a column of `sums`. */
export function columnProduct(
  vectors: Vectors,
  row: number,
  { cols: width, data }: Matrix,
  column: number,
): number {
  let product = 0;
  if (isSparse(vectors)) {
    const { offsets, columns, values } = vectors;
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      product += values[at] * data[columns[at] * width + column];
  } else {
    const { cols, data: values } = vectors;
    for (let col = 0; col < cols; col++) product += values[row * cols + col] * data[col * width + column];
  }
  return product;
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
