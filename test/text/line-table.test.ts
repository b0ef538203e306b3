import fc from "fast-check";
import { expect, test } from "vitest";
import { LineTable } from "../../src/text/words/line-table.ts";
import { chineseRarity, englishWord } from "../../src/text/words/rarity.ts";

test("finds what a Map finds, and no word by its start", () => {
  const word = fc.string({ unit: fc.constantFrom(..."ab雨🌧"), minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(fc.uniqueArray(word), fc.array(word), (words, others) => {
      const values = new Map(words.map((key, index) => [key, `value ${index}`]));
      const table = new LineTable(Buffer.from(Array.from(values, (line) => line.join(" ")).join("\n")));
      for (const key of [...words, ...others]) expect(table.get(key)).toBe(values.get(key));
    }),
    { seed: 1 },
  );
});

test("the built-in tables know rarity and class", () => {
  expect(chineseRarity("劳动防护")).toBeCloseTo(13.900677652);
  expect(englishWord("chicken")).toEqual({ rarity: Math.log(1 + 500_000 / 3148), wordClass: "noun" });
  expect([chineseRarity("雨雨雨雨"), englishWord("chickn")]).toEqual([undefined, undefined]);
});
