import { CONTENT } from "../../text/analyzer.ts";
import type { Passage, Word } from "../passage.ts";

const MONTH = /^(?:january|february|march|april|june|july|august|september|october|november|december)$/;

/**
 * The positions of the stop words and numbers that stand inside phrases, as in "Bank of England", "cost of living" and
 * "Boeing 737": those between capitals or after a name, and those whose phrase recurs.
 */
export function glueWords({ text, words, bodyStart }: Passage): number[] {
  const isCapitalized = ({ start }: Word) => /[A-Z]/.test(text[start]);
  const found: number[] = [];
  const byPhrase = new Map<string, number[]>();
  for (let at = 1; at < words.length; at++) {
    const word = words[at];
    if (word.kind === CONTENT || !word.followsOn || (word.term !== "of" && word.term >= ":")) continue;
    const [before, after] = [words[at - 1], words[at + 1]];
    if (before.term >= "\u3400" || !before.entry) continue;
    let isName = before.entry.wordClass === "name";
    if (word.term === "of") {
      if (after?.kind !== CONTENT || !after.followsOn) continue;
      isName = word.start > bodyStart && before.followsOn && isCapitalized(before) && isCapitalized(after);
    } else if (
      !(isName || isCapitalized(before)) ||
      !/^\d{1,3}(?:\.\d)?$/.test(word.term) ||
      MONTH.test(before.term)
    )
      continue;
    if (isName) found.push(at);
    const phrase = `${before.vertex} ${word.vertex} ${word.term === "of" ? after.vertex : ""}`;
    if (!byPhrase.get(phrase)?.push(at)) byPhrase.set(phrase, [at]);
  }
  return found.concat([...byPhrase.values()].filter(({ length }) => length > 1).flat());
}
