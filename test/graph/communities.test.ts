import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../../src/core/arrays.ts";
import { edgeBetweenness } from "../../src/graph/betweenness.ts";
import { communities } from "../../src/graph/communities.ts";

const pairsOf = (items) =>
  items.flatMap((source, at) => items.slice(at + 1).map((target) => [source, target]));
const clique = (members) => pairsOf(members).map(([source, target]) => ({ source, target, weight: 2 }));

/** Lists every shortest path between every two vertices. */
function slowBetweenness(vertices, edges) {
  const loads = edges.map(() => 0);
  for (const [from, to] of pairsOf(range(vertices))) {
    let walks = [{ seen: [from], used: [] }];
    while (walks.length > 0 && !walks.some(({ seen }) => seen[0] === to)) {
      walks = walks.flatMap(({ seen, used }) =>
        edges.flatMap(([a, b], edge) => {
          const next = a === seen[0] ? b : b === seen[0] ? a : seen[0];
          return seen.includes(next) ? [] : { seen: [next, ...seen], used: [...used, edge] };
        }),
      );
    }
    const paths = walks.filter(({ seen }) => seen[0] === to);
    for (const edge of paths.flatMap(({ used }) => used)) loads[edge] += 1 / paths.length;
  }
  return loads;
}

test("edge betweenness counts what listing the shortest paths does", () => {
  const agrees = (edges) => {
    const found = edgeBetweenness({
      vertices: 7,
      sources: edges.map(([a]) => a),
      targets: edges.map(([, b]) => b),
    });
    expect(found).toEqual(slowBetweenness(7, edges).map((load) => expect.closeTo(load, 9)));
  };
  fc.assert(fc.property(fc.subarray(pairsOf(range(7))), agrees), { seed: 1 });
});

test("communities part at the bridge, and a lone vertex is its own", () => {
  const links = [...clique([0, 1, 2, 3]), ...clique([4, 5, 6, 7]), { source: 3, target: 4, weight: 1 }];
  expect(communities(9, links, 3)).toEqual([[0, 1, 2, 3], [4, 5, 6, 7], [8]]);
});

test("a vertex keeps a copy of a neighbour that carries most of its weight", () => {
  const links = [...clique([0, 1, 2, 3]), ...clique([4, 5, 6, 7]), { source: 3, target: 4, weight: 20 }];
  expect(communities(8, links, 2)).toEqual([
    [0, 1, 2, 3, 4],
    [3, 4, 5, 6, 7],
  ]);
});

test("every vertex is in some community", () => {
  const covers = (edges) => {
    const links = edges.map(([source, target], at) => ({ source, target, weight: 1 + (at % 4) }));
    expect(new Set(communities(12, links, 4).flat()).size).toBe(12);
  };
  fc.assert(fc.property(fc.subarray(pairsOf(range(12))), covers), { seed: 1, numRuns: 40 });
});
