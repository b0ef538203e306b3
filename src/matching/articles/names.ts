import { CONTENT, type Tokens } from "../../text/analyzer.ts";
import { classAt, UPPER } from "../../text/characters.ts";
import type { Lexicon } from "../../text/words/lexicon.ts";

/** How a token speaks for its term being a name. */
export const VOTE = { against: -1, none: 0, perhaps: 0.5, surely: 1 };

/** A word this rare may be a name on the strength of a capital that it would have anyway. */
const RARE = 9;
/** A line with fewer of its words in lower case is a headline. */
const LOWER_CASE_IN_PROSE = 0.2;

/**
 * Each token's `VOTE`. Chinese names are jieba's, and the words that it lacks. English ones have a capital away from
 * headlines and the starts of sentences.
 */
export function nameVotes(text: string, tokens: Tokens, lexicon: Lexicon): number[] {
  const { spellings, kinds, starts, ends } = tokens;
  const hasCapital = (at: number) => classAt(text, starts[at]) === UPPER;
  const votes: number[] = [];
  for (let first = 0, end = 1; first < kinds.length; first = end++) {
    while (end < kinds.length && !beginsSentence(text, ends[end - 1], starts[end])) end++;
    let [words, lowerCase] = [0, 0];
    for (let at = first; at < end; at++) {
      if (kinds[at] !== CONTENT) continue;
      words++;
      if (!hasCapital(at)) lowerCase++;
    }
    const isProse = lowerCase >= LOWER_CASE_IN_PROSE * words;
    for (let at = first; at < end; at++) {
      const entry = kinds[at] === CONTENT && lexicon.entryOf(spellings[at]);
      if (!entry) votes.push(VOTE.none);
      else if (entry.wordClass === "name" && ends[at] - starts[at] > 1) votes.push(VOTE.surely);
      else if (!hasCapital(at)) votes.push(VOTE.against);
      else if (isProse && at > first) votes.push(VOTE.surely);
      else votes.push(entry.rarity >= RARE ? VOTE.perhaps : VOTE.none);
    }
  }
  return votes;
}

/** Whether the gap between two words may earn the second a capital. Splitting sentences properly would double the time. */
function beginsSentence(text: string, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (text[at] !== " " && '.!?:\n“"—'.includes(text[at])) return true;
  return false;
}
