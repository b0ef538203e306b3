import { InputError } from "./errors.ts";
import { sharedFloats } from "./shared.ts";

/** A dense matrix in row-major order. */
export interface Matrix {
  readonly rows: number;
  readonly cols: number;
  readonly data: Float32Array;
}

/** A matrix of zeros that worker threads can read and write without a copy. */
export function zeros(rows: number, cols: number): Matrix {
  return { rows, cols, data: sharedFloats(rows * cols) };
}

export function rowOf({ cols, data }: Matrix, row: number): Float32Array {
  return data.subarray(row * cols, (row + 1) * cols);
}

/** A view of rows `start` up to `end`. */
export function sliceRows({ cols, data }: Matrix, start: number, end: number): Matrix {
  return { rows: end - start, cols, data: data.subarray(start * cols, end * cols) };
}

/** Memory that is not shared is quicker to get, and freed sooner. */
const unshared = (rows: number, cols: number): Matrix => ({
  rows,
  cols,
  data: new Float32Array(rows * cols),
});

export function pickRows(matrix: Matrix, rows: ArrayLike<number>, allocate = unshared): Matrix {
  const picked = allocate(rows.length, matrix.cols);
  for (let i = 0; i < rows.length; i++) picked.data.set(rowOf(matrix, rows[i]), i * matrix.cols);
  return picked;
}

export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

export function addScaled(target: Float32Array, values: Float32Array, scale: number): void {
  for (let at = 0; at < target.length; at++) target[at] += scale * values[at];
}

/** Scales a vector, or a stretch of an array, to unit length in place. A zero vector stays zero. */
export function normalize(vector: Float32Array, start = 0, end = vector.length): void {
  let square = 0;
  for (let i = start; i < end; i++) square += vector[i] * vector[i];
  const scale = 1 / (Math.sqrt(square) || 1);
  for (let i = start; i < end; i++) vector[i] *= scale;
}

/** Scales each row to unit length in place, and returns the matrix. */
export function normalizeRows(matrix: Matrix): Matrix {
  const { rows, cols, data } = matrix;
  for (let row = 0; row < rows; row++) normalize(data, row * cols, (row + 1) * cols);
  return matrix;
}

/** Multiplies each column by its factor in place, and returns the matrix. */
export function scaleColumns(matrix: Matrix, factors: ArrayLike<number>): Matrix {
  const { rows, cols, data } = matrix;
  for (let row = 0, at = 0; row < rows; row++)
    for (let col = 0; col < cols; col++) data[at++] *= factors[col];
  return matrix;
}

/** Refuses a caller's matrix whose shape does not fit its data, or that holds NaN or an infinity. */
export function checkMatrix({ rows, cols, data }: Matrix): void {
  if (!(data instanceof Float32Array) || data.length !== rows * cols) throw new InputError("text.notMatrix");
  for (let i = 0; i < data.length; i++) {
    if (!Number.isFinite(data[i])) {
      const row = Math.floor(i / cols) + 1;
      throw new InputError("text.notFinite", { row, value: String(data[i]) });
    }
  }
}
