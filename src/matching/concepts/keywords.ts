import { standsAlone } from "../../keywords/candidates.ts";
import type { Passage, Word } from "../../keywords/passage.ts";
import { UNKNOWN_RARITY } from "../../text/rarity.ts";
import { spellingOf } from "../../text/terms.ts";
import type { Names } from "./names.ts";

const MOST_NAMES = 8;
const MOST_WORDS = 8;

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
  const candidates = firstWords
    .filter((at) => canBeKeyword(words[at], counts[words[at].vertex], names))
    .map((at) => ({ at, merit: ranks[words[at].vertex] * (words[at].entry?.rarity ?? 0) }))
    .sort((a, b) => b.merit - a.merit);
  const chosen: { word: Word; text: string }[] = [];
  const taken = new Set<number>();
  const room = { names: MOST_NAMES, words: MOST_WORDS };
  for (const { at } of candidates) {
    const group = names.has(words[at]) ? "names" : "words";
    if (room[group] === 0) continue;
    const run = words.slice(...names.around(at));
    if (run.some(({ vertex }) => taken.has(vertex))) continue;
    taken.add(words[at].vertex);
    room[group]--;
    const written = spellingOf(text.slice(run[0].start, run[run.length - 1].end));
    chosen.push({ word: words[at], text: written.replace(/(?<=.)['’]s$/, "") });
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
