import { dot, rowOf } from "../dist/core/matrix.js";
import { rowColumns, rowValues } from "../dist/core/sparse.js";
import { isSparse, unitRows } from "../dist/core/vectors.js";
import { spearman as rankCorrelation } from "../dist/training/dev.js";

export const sentencesOf = (pairs) => pairs.flatMap(({ a, b }) => [a, b]);

/** The cosine of each row of one matrix with the same row of another. */
export function cosines(first, second) {
  const [a, b] = [unitRows(first), unitRows(second)];
  return Array.from({ length: a.rows }, (_, row) => {
    if (!isSparse(a)) return dot(rowOf(a, row), rowOf(b, row));
    const weights = new Map(Array.from(rowColumns(b, row), (column, at) => [column, rowValues(b, row)[at]]));
    return rowValues(a, row).reduce(
      (total, value, at) => total + value * (weights.get(rowColumns(a, row)[at]) ?? 0),
      0,
    );
  });
}

/** Spearman's correlation, times 100, of an encoder's cosines with people's scores. */
export async function spearman(encoder, pairs) {
  const sides = [
    await encoder.encode(pairs.map(({ a }) => a)),
    await encoder.encode(pairs.map(({ b }) => b)),
  ];
  return (
    100 *
    rankCorrelation(
      cosines(...sides),
      pairs.map(({ score }) => score),
    )
  );
}
