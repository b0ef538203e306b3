import { expect, test } from "vitest";
import { pageRank } from "../../src/index.ts";
import { expectClose, fixture } from "../support/numbers.ts";

test.each(fixture("pagerank"))("agrees with NetworkX, case %#", ({ graph, options, scores }) => {
  const ranking = pageRank(graph, options);
  expect(ranking.converged).toBe(true);
  expectClose(ranking.scores, scores, 1e-8);
});

const deadEnd = { vertices: 4, sources: [0, 0, 1, 2, 2], targets: [1, 2, 2, 0, 3], directed: true };

test("a dead end's score is spread in the stochastic form, and leaks in the classic one", () => {
  expectClose(pageRank(deadEnd).scores, [0.23399, 0.18667, 0.34534, 0.23399]);
  expectClose(pageRank(deadEnd, { teleport: "classic" }).scores, [0.4024, 0.32102, 0.59389, 0.4024]);
});

test("says when it stopped short", () => {
  const { converged, iterations, change } = pageRank(deadEnd, { maxIterations: 2 });
  expect([converged, iterations]).toEqual([false, 2]);
  expect(change).toBeGreaterThan(0.01);
});

test("ranks a graph without vertices", () => {
  expect(pageRank({ vertices: 0, sources: [], targets: [] }).scores).toHaveLength(0);
});

test.each([
  [{ weights: [1, 1, -1, 1, 1] }, {}, "weights[2] is -1"],
  [{ weights: [1] }, {}, "one for each edge"],
  [{ vertices: 3 }, {}, "Edge 4 joins 2 and 3"],
  [{}, { personalization: [0, 0, 0, 0] }, "all zeros"],
  [{}, { damping: 1 }, '"damping" cannot be 1'],
])("refuses %j with %j", (change, options, message) => {
  expect(() => pageRank({ ...deadEnd, ...change }, options)).toThrow(message);
});
