import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { range } from "../../src/core/arrays.ts";
import { randomSource } from "../../src/core/random.ts";
import { SparseBuilder } from "../../src/core/sparse.ts";

export const fixture = (name) =>
  JSON.parse(readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), "utf8"));

export const dense = (rows) => ({
  rows: rows.length,
  cols: rows[0].length,
  data: Float32Array.from(rows.flat()),
});

export function sparse(rows) {
  const builder = new SparseBuilder();
  for (const row of rows) {
    for (const [column, value] of row.entries()) if (value !== 0) builder.add(column, value);
    builder.endRow();
  }
  return builder.build(rows[0].length);
}

/** Any matrix as an array of arrays. */
export function rowsOf(matrix) {
  return range(matrix.rows).map((row) => {
    if (matrix.data) return [...matrix.data.subarray(row * matrix.cols, (row + 1) * matrix.cols)];
    const values = new Array(matrix.cols).fill(0);
    for (let at = matrix.offsets[row]; at < matrix.offsets[row + 1]; at++)
      values[matrix.columns[at]] = matrix.values[at];
    return values;
  });
}

export function randomRows(rows, cols, seed, density = 1) {
  const random = randomSource(seed);
  return range(rows).map(() =>
    range(cols).map(() => (random() < density ? Math.fround(2 * random() - 1) : 0)),
  );
}

export const dot = (a, b) => a.reduce((total, value, i) => total + value * b[i], 0);
export const cosine = (a, b) => dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);
export const distance = (a, b) => Math.hypot(...a.map((value, i) => value - b[i]));

export function expectClose(actual, expected, tolerance = 1e-5) {
  const [ours, theirs] = [[...actual].flat(), [...expected].flat()];
  expect(ours.length).toBe(theirs.length);
  const worst = ours.reduce((most, value, i) => Math.max(most, Math.abs(value - theirs[i])), 0);
  expect(worst).toBeLessThanOrEqual(tolerance);
}

/** The share of items whose class is the commonest in their cluster. */
export function purity(clusters, classes) {
  const counts = new Map();
  const best = new Map();
  for (const [i, cluster] of [...clusters].entries()) {
    const key = `${cluster} ${classes[i]}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    best.set(cluster, Math.max(best.get(cluster) ?? 0, counts.get(key)));
  }
  return [...best.values()].reduce((a, b) => a + b) / clusters.length;
}
