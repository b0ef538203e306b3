import { type Matrix, rowOf, sliceRows } from "../core/matrix.ts";
import { checkpoint, type RunOptions } from "../core/run.ts";
import { fixSigns, symmetricEigen } from "./eigen.ts";
import { rangesOf } from "./parallel.ts";
import { columnProducts, multiply } from "./products.ts";

export interface PrincipalAxes {
  /** One row. */
  readonly mean: Matrix;
  /** One axis a column, with its largest entry positive. */
  readonly axes: Matrix;
  /** Largest first. Axes along which the vectors hardly vary are left out. */
  readonly variances: number[];
}

/** Products of this many rows are exact enough in float32, and are summed in float64. */
const BLOCK = 1024;
const NEGLIGIBLE = 1e-7;

export async function principalAxes(vectors: Matrix, count: number, run: RunOptions): Promise<PrincipalAxes> {
  const { rows, cols } = vectors;
  const totals = new Float64Array(cols);
  for (let row = 0; row < rows; row++)
    for (const [col, value] of rowOf(vectors, row).entries()) totals[col] += value;
  const mean = { rows: 1, cols, data: Float32Array.from(totals, (total) => total / rows) };

  const covariance = new Float64Array(cols * cols);
  for (const { start, end } of rangesOf(rows, BLOCK)) {
    await checkpoint(run, "Finding axes", start, rows);
    const block = centred(sliceRows(vectors, start, end), mean);
    const { data } = await columnProducts(block, block);
    for (let at = 0; at < data.length; at++) covariance[at] += data[at] / Math.max(1, rows - 1);
  }
  const eigen = symmetricEigen({ rows: cols, data: covariance }, Math.min(count, cols, rows - 1), NEGLIGIBLE);
  return { mean, axes: fixSigns(eigen.vectors), variances: eigen.values };
}

/** (vectors - mean)·axes */
export function projectCentred(vectors: Matrix, mean: Matrix, axes: Matrix): Promise<Matrix> {
  return multiply(centred(vectors, mean), axes);
}

function centred({ rows, cols, data }: Matrix, mean: Matrix): Matrix {
  const result = new Float32Array(data.length);
  for (let row = 0, at = 0; row < rows; row++)
    for (let col = 0; col < cols; col++, at++) result[at] = data[at] - mean.data[col];
  return { rows, cols, data: result };
}
