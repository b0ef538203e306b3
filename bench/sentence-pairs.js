import { dot, rowOf } from "../dist/core/matrix.js";
import { rowColumns, rowValues } from "../dist/core/sparse.js";
import { isSparse, unitRows } from "../dist/core/vectors.js";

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

/** Centred ranks, where ties share their mean. */
function ranksOf(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const [firsts, lasts] = [
    new Map([...sorted.entries()].reverse().map(([i, v]) => [v, i])),
    new Map(sorted.map((v, i) => [v, i])),
  ];
  return values.map((value) => (firsts.get(value) + lasts.get(value) - values.length + 1) / 2);
}

/** Spearman's correlation, times 100, of an encoder's cosines with people's scores. */
export async function spearman(encoder, pairs) {
  const sides = [
    await encoder.encode(pairs.map(({ a }) => a)),
    await encoder.encode(pairs.map(({ b }) => b)),
  ];
  const [ours, theirs] = [ranksOf(cosines(...sides)), ranksOf(pairs.map(({ score }) => score))];
  return (100 * dot(ours, theirs)) / Math.sqrt(dot(ours, ours) * dot(theirs, theirs));
}
