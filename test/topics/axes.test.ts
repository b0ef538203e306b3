import { expect, test } from "vitest";
import { range } from "../../src/core/arrays.ts";
import { topicAxes } from "../../src/topics/assign/axes.ts";
import { rowsOf, sparse } from "../support/numbers.ts";

const [FILLER, THEME, RARE] = [0, [1, 2, 3], range(200).map((at) => 4 + at)];

/** A sixth of the documents hold the theme's words together. The rest hold a filler, whose company is chance. */
const weightsOf = (count) =>
  sparse(
    range(count).map((row) => {
      const words = row % 6 === 0 ? THEME : [FILLER, RARE[row % RARE.length]];
      return range(4 + RARE.length).map((word) => (words.includes(word) ? words.length ** -0.5 : 0));
    }),
  );

async function firstAxis(count) {
  return rowsOf(await topicAxes(weightsOf(count), 2, {})).map(([weight]) => Math.abs(weight));
}

test("among many documents, words that occur together lead a commoner word that stands alone", async () => {
  const axis = await firstAxis(6000);
  for (const word of THEME) expect(axis[word]).toBeGreaterThan(0.4);
  expect(axis[FILLER]).toBeLessThan(0.01);
});

test("among few, the axes are LSA's", async () => {
  expect((await firstAxis(600))[FILLER]).toBeGreaterThan(0.99);
});

test("documents of one word each still get axes", async () => {
  const alone = sparse(range(6000).map((row) => range(3).map((word) => Number(word === row % 3))));
  const axes = rowsOf(await topicAxes(alone, 3, {}));
  for (const weights of axes) expect(Math.hypot(...weights)).toBeCloseTo(Math.sqrt(0.1), 3);
});
