import { range } from "../core/arrays.ts";
import { type Matrix, zeros } from "../core/matrix.ts";

export interface Eigen {
  /** Largest first. */
  readonly values: number[];
  /** One eigenvector a column. */
  readonly vectors: Matrix;
}

/** The `count` leading eigenpairs of a small symmetric matrix. */
export async function symmetricEigen({ rows: size, data }: Matrix, count: number): Promise<Eigen> {
  const { EigenvalueDecomposition } = await import("ml-matrix");
  const rows = range(size).map((row) => Array.from(data.subarray(row * size, (row + 1) * size)));
  const solved = new EigenvalueDecomposition(rows, { assumeSymmetric: true });
  const vectors = zeros(size, count);
  for (let row = 0; row < size; row++) {
    for (let col = 0; col < count; col++) {
      vectors.data[row * count + col] = solved.eigenvectorMatrix.get(row, size - 1 - col);
    }
  }
  return { values: solved.realEigenvalues.toReversed().slice(0, count), vectors };
}
