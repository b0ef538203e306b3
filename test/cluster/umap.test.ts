import { expect, test } from "vitest";
import { fitCurve } from "../../src/cluster/umap-forces.ts";
import { umap } from "../../src/index.ts";
import { cosine, dense, distance, expectClose, fixture, randomRows, rowsOf } from "../support/numbers.ts";

const reference = fixture("umap");

/** Venna and Kaski's measure, as scikit-learn defines it. */
function trustworthiness(vectors, points, k) {
  const others = (i, measure) =>
    vectors
      .map((_, j) => [j, measure(j)])
      .filter(([j]) => j !== i)
      .sort((a, b) => a[1] - b[1])
      .map(([j]) => j);
  let penalty = 0;
  for (const i of vectors.keys()) {
    const before = others(i, (j) => -cosine(vectors[i], vectors[j]));
    for (const j of others(i, (j) => distance(points[i], points[j])).slice(0, k)) {
      penalty += Math.max(0, before.indexOf(j) + 1 - k);
    }
  }
  const n = vectors.length;
  return 1 - (2 * penalty) / (n * k * (2 * n - 3 * k - 1));
}

test.each([2, 5])("is as trustworthy as umap-learn in %i dimensions", async (dimensions) => {
  const points = await umap(dense(reference.vectors), { dimensions });
  expect(points.cols).toBe(dimensions);
  expect(trustworthiness(reference.vectors, rowsOf(points), 15)).toBeGreaterThan(
    reference.trustworthiness[dimensions] - 0.01,
  );
});

test("fits umap-learn's curves", () => {
  expectClose(Object.values(fitCurve(0)), [1.9328, 0.7905], 1e-3);
  expectClose(Object.values(fitCurve(0.1)), [1.5769, 0.8951], 1e-3);
});

test("depends on the seed, and not on the number of threads", async () => {
  const vectors = dense(randomRows(3000, 8, 1));
  const layOut = async (options) =>
    Buffer.from((await umap(vectors, { epochs: 300, ...options })).data.buffer);
  const alone = await layOut({ threads: 1 });
  expect((await layOut({ threads: 3 })).equals(alone)).toBe(true);
  expect((await layOut({ seed: 1 })).equals(alone)).toBe(false);
});

test.each([1, 2, 5, 20])("places %i identical, zero or different vectors at finite points", async (count) => {
  for (const rows of [randomRows(count, 4, 1), Array(count).fill([1, 2]), Array(count).fill([0, 0])]) {
    const { data } = await umap(dense(rows));
    expect(data.filter(Number.isFinite)).toHaveLength(5 * count);
  }
});
