import { describe, expect, test } from "vitest";
import { searchCells } from "../../src/cluster/cell-search.ts";
import { TaskGroup } from "../../src/compute/parallel.ts";
import { rowOf, zeros } from "../../src/core/matrix.ts";
import { unitRows } from "../../src/core/vectors.ts";
import { nearestNeighbours } from "../../src/index.ts";
import { cosine, dense, expectClose, randomRows, sparse } from "../support/numbers.ts";

describe.each([
  ["dense", dense],
  ["sparse", sparse],
])("%s neighbours", (_, make) => {
  test("equal those of comparing all pairs", async () => {
    const rows = randomRows(900, 12, 1, 0.7);
    const { indices, similarities } = await nearestNeighbours(make(rows), { k: 5 });
    const expected = rows.map((row, i) =>
      rows
        .flatMap((other, j) => (i === j ? [] : [cosine(row, other)]))
        .sort((a, b) => b - a)
        .slice(0, 5),
    );
    expectClose(similarities, expected);
    expectClose(
      Array.from(indices, (index, at) => cosine(rows[Math.floor(at / 5)], rows[index])),
      expected,
    );
  });

  test("are the same on any number of threads", async () => {
    const vectors = make(randomRows(8000, 150, 2, 0.1));
    const [one, three] = [
      await nearestNeighbours(vectors, { threads: 1 }),
      await nearestNeighbours(vectors, { threads: 3 }),
    ];
    expect(Buffer.from(three.indices.buffer).equals(Buffer.from(one.indices.buffer))).toBe(true);
  });

  test("are as many as there are other rows", async () => {
    expect((await nearestNeighbours(make(randomRows(3, 4, 1)))).k).toBe(2);
    expect((await nearestNeighbours(make(randomRows(1, 4, 1)))).k).toBe(0);
  });
});

describe("approximate neighbours", () => {
  const share = (found, exact) =>
    found.indices.filter((index, at) =>
      exact.indices.subarray(at - (at % 10), at - (at % 10) + 10).includes(index),
    ).length / found.indices.length;

  test("are nearly all the true ones, with true cosines, on any number of threads", async () => {
    const vectors = unitRows(dense(randomRows(26_000, 6, 1)));
    const found = await nearestNeighbours(vectors, { k: 10, threads: 1 });
    const recall = share(found, await nearestNeighbours(vectors, { k: 10, exact: true }));
    expect(recall).toBeGreaterThan(0.95);
    expect(recall).toBeLessThan(1);
    expect(found.similarities[70]).toBeCloseTo(
      cosine(rowOf(vectors, 7), rowOf(vectors, found.indices[70])),
      5,
    );
    const shared = await nearestNeighbours(vectors, { k: 10, threads: 3 });
    expect(Buffer.from(shared.indices.buffer).equals(Buffer.from(found.indices.buffer))).toBe(true);
  });

  test("are given up where the vectors have no structure", async () => {
    expect(
      await searchCells(
        unitRows(dense(randomRows(2000, 100, 1)), undefined, zeros),
        10,
        new TaskGroup({}, Infinity),
        {},
      ),
    ).toBeUndefined();
  });

  test("fill every list, though cells are small or hold only copies", async () => {
    const rows = [...randomRows(1500, 3, 1), ...Array(100).fill([1, 0, 0]), [0, 0, 0]];
    const { indices, similarities } = await searchCells(
      unitRows(dense(rows), undefined, zeros),
      14,
      new TaskGroup({}, Infinity),
      {},
    );
    expect(similarities.every(Number.isFinite)).toBe(true);
    for (const row of rows.keys())
      expect(new Set([row, ...indices.subarray(14 * row, 14 * row + 14)]).size).toBe(15);
  });
});

test("NaN is refused with its row", async () => {
  await expect(nearestNeighbours(dense([[1], [Number.NaN]]))).rejects.toThrow(/Row 2 .* NaN/);
});
