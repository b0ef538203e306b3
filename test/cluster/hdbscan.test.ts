import fc from "fast-check";
import { expect, test } from "vitest";
import { reachabilityTree } from "../../src/cluster/spanning-tree.ts";
import { hdbscan } from "../../src/index.ts";
import { dense, distance, expectClose, fixture, purity } from "../support/numbers.ts";

const { points, cases } = fixture("hdbscan");

test.each(cases)("agrees with the hdbscan library under $options", ({ options, labels, strengths }) => {
  const ours = hdbscan(dense(points), options);
  // With one sample no two edges tie. With more, a point that is as near to two clusters may join either.
  const least = options.minSamples === 1 ? 1 : 0.99;
  expect(Math.max(...ours.labels)).toBe(Math.max(...labels));
  expect(purity(ours.labels, labels)).toBeGreaterThanOrEqual(least);
  expect(purity(labels, ours.labels)).toBeGreaterThanOrEqual(least);
  if (options.selection === "leaves") expectClose(ours.strengths, strengths, 2e-3);
});

/** Prim's algorithm over all pairs. */
function slowTreeLengths(rows, minSamples) {
  const cores = rows.map(
    (a) => rows.map((b) => distance(a, b)).sort((x, y) => x - y)[Math.min(minSamples, rows.length - 1)],
  );
  const reach = new Map(rows.map((_, i) => [i, i === 0 ? 0 : Infinity]));
  const lengths = [];
  while (reach.size > 0) {
    const [next, length] = [...reach].reduce((a, b) => (b[1] < a[1] ? b : a));
    reach.delete(next);
    lengths.push(length);
    for (const [i, known] of reach)
      reach.set(i, Math.min(known, Math.max(cores[i], cores[next], distance(rows[i], rows[next]))));
  }
  return lengths.slice(1).sort((a, b) => a - b);
}

test("the spanning tree is as short as Prim's, even among ties and coinciding points", () => {
  const point = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 3, maxLength: 3 });
  fc.assert(
    fc.property(
      fc.array(point, { minLength: 1, maxLength: 150, size: "max" }),
      fc.integer({ min: 1, max: 6 }),
      (rows, minSamples) => {
        const lengths = reachabilityTree(dense(rows), minSamples).map((edge) => edge.distance);
        expectClose(lengths, slowTreeLengths(rows, minSamples));
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

test("piles of coinciding points are clusters, and too few points are noise", () => {
  const piles = hdbscan(dense(Array.from({ length: 40 }, (_, i) => [i % 2, 0])));
  expect([...piles.labels]).toEqual(Array.from({ length: 40 }, (_, i) => i % 2));
  expect(new Set(piles.strengths)).toEqual(new Set([1]));
  expect([...hdbscan(dense([[0], [1]])).labels]).toEqual([-1, -1]);
});
