import { normalize } from "./matrix.ts";
import { share } from "./shared.ts";

/** A matrix in compressed sparse rows: row i holds the entries from `offsets[i]` up to `offsets[i + 1]`. */
export interface SparseMatrix {
  readonly rows: number;
  readonly cols: number;
  readonly offsets: Int32Array;
  readonly columns: Int32Array;
  readonly values: Float32Array;
}

/** Builds a sparse matrix a row at a time. Values added to one cell are summed. */
export class SparseBuilder {
  private readonly offsets = [0];
  private columns: Int32Array;
  private values: Float32Array;
  /** Where each column was last written, which lies in the open row if it is at or past `rowStart`. */
  private positions = new Int32Array(64).fill(-1);
  private rowStart = 0;
  private size = 0;

  /** `capacity` is a guess at the number of entries; the system backs only the part that gets used. */
  constructor(capacity = 0) {
    ({ columns: this.columns, values: this.values } = allocate(0, 0, capacity + 64));
  }

  add(column: number, value: number): void {
    if (column >= this.positions.length) this.growPositions(column);
    const position = this.positions[column];
    if (position >= this.rowStart) {
      this.values[position] += value;
      return;
    }
    if (this.size === this.columns.length) this.growEntries();
    this.positions[column] = this.size;
    this.columns[this.size] = column;
    this.values[this.size++] = value;
  }

  endRow(): void {
    this.offsets.push(this.size);
    this.rowStart = this.size;
  }

  /** The matrix takes over the builder's memory. */
  build(cols: number): SparseMatrix {
    const { offsets, columns, values, size } = this;
    return {
      rows: offsets.length - 1,
      cols,
      offsets: size < SHARED_FROM ? new Int32Array(offsets) : share(new Int32Array(offsets)),
      columns: columns.subarray(0, size),
      values: values.subarray(0, size),
    };
  }

  private growPositions(column: number): void {
    const positions = new Int32Array(2 * column).fill(-1);
    positions.set(this.positions);
    this.positions = positions;
  }

  private growEntries(): void {
    const { columns, values } = allocate(0, 0, 2 * this.size);
    columns.set(this.columns);
    values.set(this.values);
    this.columns = columns;
    this.values = values;
  }
}

/** Shared memory is slow to allocate, and a matrix smaller than this is cheap to copy to a thread. */
const SHARED_FROM = 1 << 14;

function allocate(rows: number, cols: number, entries: number): SparseMatrix {
  const bytes = 4 * (rows + 1 + 2 * entries);
  const memory = entries < SHARED_FROM ? new ArrayBuffer(bytes) : new SharedArrayBuffer(bytes);
  return {
    rows,
    cols,
    offsets: new Int32Array(memory, 8 * entries),
    columns: new Int32Array(memory, 4 * entries, entries),
    values: new Float32Array(memory, 0, entries),
  };
}

export function rowValues({ offsets, values }: SparseMatrix, row: number): Float32Array {
  return values.subarray(offsets[row], offsets[row + 1]);
}

export function rowColumns({ offsets, columns }: SparseMatrix, row: number): Int32Array {
  return columns.subarray(offsets[row], offsets[row + 1]);
}

/** How many rows have an entry in each column. */
export function columnCounts({ cols, columns }: SparseMatrix): Int32Array {
  const counts = new Int32Array(cols);
  for (let at = 0; at < columns.length; at++) counts[columns[at]]++;
  return counts;
}

export function columnSums({ cols, columns, values }: SparseMatrix): Float64Array {
  const sums = new Float64Array(cols);
  for (let at = 0; at < columns.length; at++) sums[columns[at]] += values[at];
  return sums;
}

export function rowSums({ rows, offsets, values }: SparseMatrix): Float64Array {
  const sums = new Float64Array(rows);
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) sums[row] += values[at];
  }
  return sums;
}

export function transpose(matrix: SparseMatrix): SparseMatrix {
  const { rows, cols, offsets, columns, values } = matrix;
  const result = allocate(cols, rows, columns.length);
  const next = columnCounts(matrix);
  for (let col = 0; col < cols; col++) {
    result.offsets[col + 1] = result.offsets[col] + next[col];
    next[col] = result.offsets[col];
  }
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const to = next[columns[at]]++;
      result.columns[to] = row;
      result.values[to] = values[at];
    }
  }
  return result;
}

/** Rows `start` up to `end`, without a copy of their entries. */
export function sliceSparseRows(
  { cols, offsets, columns, values }: SparseMatrix,
  start: number,
  end: number,
) {
  const [first, last] = [offsets[start], offsets[end]];
  return {
    rows: end - start,
    cols,
    offsets: offsets.slice(start, end + 1).map((offset) => offset - first),
    columns: columns.subarray(first, last),
    values: values.subarray(first, last),
  } satisfies SparseMatrix;
}

export function pickSparseRows(matrix: SparseMatrix, rows: ArrayLike<number>): SparseMatrix {
  let entries = 0;
  for (let i = 0; i < rows.length; i++) entries += matrix.offsets[rows[i] + 1] - matrix.offsets[rows[i]];
  const picked = allocate(rows.length, matrix.cols, entries);
  for (let i = 0; i < rows.length; i++) {
    const columns = rowColumns(matrix, rows[i]);
    picked.columns.set(columns, picked.offsets[i]);
    picked.values.set(rowValues(matrix, rows[i]), picked.offsets[i]);
    picked.offsets[i + 1] = picked.offsets[i] + columns.length;
  }
  return picked;
}

/** Scales each row to unit length in place, and returns the matrix. */
export function normalizeSparseRows(matrix: SparseMatrix): SparseMatrix {
  const { rows, offsets, values } = matrix;
  for (let row = 0; row < rows; row++) normalize(values, offsets[row], offsets[row + 1]);
  return matrix;
}

/** Sums the rows of each group into one row. */
export function poolRows(matrix: SparseMatrix, groups: readonly (readonly number[])[]): SparseMatrix {
  const { offsets, columns, values } = matrix;
  const pooled = new SparseBuilder(values.length);
  for (const rows of groups) {
    for (const row of rows) {
      for (let at = offsets[row]; at < offsets[row + 1]; at++) pooled.add(columns[at], values[at]);
    }
    pooled.endRow();
  }
  return pooled.build(matrix.cols);
}
