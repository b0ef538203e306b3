import { sum } from "../core/arrays.ts";
import type { Matrix } from "../core/matrix.ts";

/** The mean and the variance of each column. */
export function columnMoments({ rows, cols, data }: Matrix): { mean: number; variance: number }[] {
  return Array.from({ length: cols }, (_, col) => {
    const values = new Float64Array(rows).map((_, row) => data[row * cols + col]);
    const mean = sum(values) / rows;
    return { mean, variance: sum(values.map((value) => (value - mean) ** 2)) / rows };
  });
}
