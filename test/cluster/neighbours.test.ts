import { describe, expect, test } from "vitest";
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

test("NaN is refused with its row", async () => {
  await expect(nearestNeighbours(dense([[1], [Number.NaN]]))).rejects.toThrow(/Row 2 .* NaN/);
});
