import { argmax } from "../../core/arrays.ts";
import { standsAlone } from "../../keywords/candidates.ts";
import type { Passage, Word } from "../../keywords/passage.ts";
import { UNKNOWN_RARITY } from "../../text/words/rarity.ts";
import { spellingOf } from "../../text/words/terms.ts";
import type { Names } from "./names.ts";

const MOST_NAMES = 8;
const MOST_WORDS = 8;
/** The merit of a word that cannot be chosen, or no longer. */
const OUT = -1;

/**
 * The names and the other words of highest TextRank and rarity, given where each term first stands. A name of several
 * words goes by the best of them.
 */
export function chooseKeywords(
  { text, words, counts }: Passage,
  firstWords: readonly number[],
  names: Names,
  ranks: Float64Array,
): { word: Word; text: string }[] {
  const merits = new Float64Array(firstWords.length);
  for (let at = 0; at < merits.length; at++) {
    const word = words[firstWords[at]];
    const isCandidate = canBeKeyword(word, counts[word.vertex], names);
    merits[at] = isCandidate ? ranks[word.vertex] * (word.entry?.rarity ?? 0) : OUT;
  }
  const chosen: { word: Word; text: string }[] = [];
  const room = { names: MOST_NAMES, words: MOST_WORDS };
  for (let best = argmax(merits); merits[best] > OUT; best = argmax(merits)) {
    merits[best] = OUT;
    const word = words[firstWords[best]];
    const run = words.slice(...names.around(firstWords[best]));
    if (run.some(({ vertex }) => chosen.some((other) => other.word.vertex === vertex))) continue;
    const written = spellingOf(text.slice(run[0].start, run[run.length - 1].end));
    chosen.push({ word, text: written.replace(/(?<=.)['’]s$/, "") });
    if (--room[names.has(word) ? "names" : "words"] > 0) continue;
    for (let at = 0; at < merits.length; at++)
      if (names.has(words[firstWords[at]]) === names.has(word)) merits[at] = OUT;
  }
  return chosen;
}

function canBeKeyword(word: Word, count: number, names: Names): boolean {
  const { entry, term } = word;
  if (!entry || !standsAlone(word)) return false;
  // Two characters that no list knows, and that come together only once, are most often jieba's bad guess.
  if (entry.isChinese && term.length === 2 && count === 1 && entry.rarity === UNKNOWN_RARITY) return false;
  return names.has(word) || (entry.wordClass !== "adverb" && entry.wordClass !== "other");
}
