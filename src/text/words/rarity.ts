import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { lazy } from "../../core/lazy.ts";
import { LineTable } from "./line-table.ts";
import { WORD_CLASSES, type WordClass } from "./word-class.ts";

/** The median of jieba's table, which jieba gives to unknown words too. */
export const UNKNOWN_RARITY = 11.95;

const chinese = lazy(() => {
  const { idf } = createRequire(import.meta.url)("@node-rs/jieba/dict") as { idf: Buffer };
  return new LineTable(idf);
});

/** Written by scripts/english-words.js, since the tagger takes longer to load than a short job does to run. */
const english = lazy(
  () => new LineTable(readFileSync(new URL("../../../models/english-words.txt", import.meta.url))),
);

/** How rare a simplified Chinese word is in general, as jieba's inverse document frequency, if it is known. */
export function chineseRarity(word: string): number | undefined {
  const value = chinese().get(word);
  return value === undefined ? undefined : Number.parseFloat(value.slice(0, 11));
}

/** The rarity, on jieba's scale, and the usual class of a lower-case word of SUBTLEX-US (Brysbaert and New, 2009). */
export function englishWord(word: string): { rarity: number; wordClass: WordClass } | undefined {
  const line = english().get(word);
  if (line === undefined) return undefined;
  const rarity = Math.min(UNKNOWN_RARITY, Math.log(1 + 500_000 / Number.parseInt(line, 10)));
  // A string from the list compares much faster than an equal one from the file.
  const name = line.slice(line.indexOf(" ") + 1);
  return { rarity, wordClass: WORD_CLASSES.find((wordClass) => wordClass === name) ?? "other" };
}
