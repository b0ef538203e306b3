import type { Passage, Word } from "../../keywords/passage.ts";
import { classAt, UPPER } from "../../text/characters.ts";

/** The words of a sentence, by their positions in its passage. */
export type WordRange = readonly [first: number, end: number];

/** A word this rare is taken for a name on the strength of a capital that it would have anyway. */
const RARE = 9;
const LONGEST_NAME = 4;

/**
 * Which terms of a passage are names. Chinese ones are jieba's, and the words that it lacks. English ones are
 * those mostly written with a capital, away from headlines and the starts of sentences.
 */
export function findNames({ text, words, counts }: Passage, sentences: readonly WordRange[]): boolean[] {
  const votes = counts.map(() => 0);
  const hasCapital = ({ start }: Word) => classAt(text, start) === UPPER;
  for (const [first, end] of sentences) {
    let lowerCase = 0;
    for (let at = first; at < end; at++) if (words[at].entry && !hasCapital(words[at])) lowerCase++;
    for (let at = first; at < end; at++) {
      const { entry, vertex, term } = words[at];
      if (!entry) continue;
      if (entry.wordClass === "name" && term.length > 1) votes[vertex]++;
      else if (!hasCapital(words[at])) votes[vertex]--;
      else if (at > first && lowerCase > 0) votes[vertex]++;
      else if (entry.rarity >= RARE) votes[vertex] += 0.5;
    }
  }
  return votes.map((vote) => vote > 0);
}

/** The run of English names around a word, such as "North Carolina". */
export function nameAround({ words }: Passage, isName: readonly boolean[], at: number): WordRange {
  const joins = (right: number) =>
    words[right]?.followsOn &&
    [words[right - 1], words[right]].every(({ vertex, entry }) => isName[vertex] && !entry?.isChinese);
  let [first, end] = [at, at + 1];
  while (end - first <= LONGEST_NAME && joins(first)) first--;
  while (end - first <= LONGEST_NAME && joins(end)) end++;
  // Anything longer is a headline or a list.
  return end - first > LONGEST_NAME ? [at, at + 1] : [first, end];
}
