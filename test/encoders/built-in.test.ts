import { expect, test } from "vitest";
import { randomSource } from "../../src/core/random.ts";
import { termVectors } from "../../src/encoders/built-in/term-vectors.ts";
import { DIMENSIONS, packWordTable, WordTable } from "../../src/encoders/built-in/word-table.ts";
import { loadEncoder } from "../../src/index.ts";
import { termOf } from "../../src/text/words/terms.ts";
import { cosine, rowsOf } from "../support/numbers.ts";

const vectorsOf = (...words) => rowsOf(termVectors(words.map(termOf)).vectors);

test("a packed table gives back each word's direction, length and rarity", () => {
  const random = randomSource(0);
  const words = ["rain", "雨", "snow"].map((term, at) => ({ term, rarity: 4 + at }));
  const data = Float32Array.from({ length: 3 * DIMENSIONS }, () => (random() - random()) / 6);
  const vectors = { rows: 3, cols: DIMENSIONS, data };
  const table = new WordTable(packWordTable(words, vectors));
  for (const [row, original] of rowsOf(vectors).entries()) {
    const [record, read] = [table.find(words[row].term), new Float32Array(DIMENSIONS)];
    table.addVector(record, 1, read, 0);
    expect(cosine([...read], original)).toBeGreaterThan(0.97);
    expect(Math.hypot(...read)).toBeCloseTo(Math.hypot(...original), 1);
    expect(table.rarityOf(record)).toBeCloseTo(words[row].rarity);
  }
  expect(table.find("hail")).toBe(-1);
});

test.each([
  ["篮板", "助攻", "贷款"],
  ["refunds", "reimbursement", "goalkeeper"],
  ["earthquake", "地震", "足球"],
  ["醫院", "hospital", "guitar"],
  ["hospital-grade", "clinic", "guitar"],
])("%s is nearer to %s than to %s", (...words) => {
  const [word, near, far] = vectorsOf(...words);
  expect(cosine(word, near)).toBeGreaterThan(cosine(word, far) + 0.2);
});

test("an unknown term has no vector, and is rarer than a common one", () => {
  const { vectors, rarities } = termVectors(["qzxvk", "water"]);
  expect(rowsOf(vectors).map((vector) => vector.some(Boolean))).toEqual([false, true]);
  expect(rarities[0]).toBeGreaterThan(rarities[1] + 3);
});

test("the encoder finds a text's translation", async () => {
  const texts = ["The central bank raised interest rates.", "央行提高了利率。", "前锋在决赛中进球。"];
  const [text, near, far] = rowsOf(await (await loadEncoder("built-in")).encode(texts));
  expect(cosine(text, near)).toBeGreaterThan(cosine(text, far) + 0.3);
});
