import type { Passage, Word } from "./passage.ts";

/**
 * Lets a few stop words and numbers stand in phrases, as in "Bank of England", "cost of living" and "Boeing 737":
 * those between capitals or after a name, and those whose phrase recurs.
 */
export function withGlue(passage: Passage): Passage {
  const { text, words, bodyStart } = passage;
  const isCapitalized = ({ start }: Word) => /[A-Z]/.test(text[start]);
  const keys = words.map((word, at) => {
    if (word.entry || !word.followsOn || words[at - 1].entry?.isChinese !== false) return undefined;
    const [before, after] = [words[at - 1], words[at + 1]];
    if (word.term === "of")
      return after?.entry && after.followsOn ? `${before.vertex} of ${after.vertex}` : undefined;
    const isNamed = isCapitalized(before) || before.entry?.wordClass === "name";
    return isNamed && /^\d{1,3}(?:\.\d)?$/.test(word.term) && !MONTH.test(before.term)
      ? `${before.vertex} ${word.term}`
      : undefined;
  });
  const counts = new Map<string, number>();
  for (const key of keys) if (key) counts.set(key, (counts.get(key) ?? 0) + 1);
  if (counts.size === 0) return passage;

  const glued = words.map((word, at): Word => {
    const key = keys[at];
    const before = words[at - 1];
    if (!key || !before.entry) return word;
    const isName =
      word.term === "of"
        ? word.start > bodyStart && before.followsOn && isCapitalized(before) && isCapitalized(words[at + 1])
        : before.entry.wordClass === "name";
    const isGlue = isName || (counts.get(key) ?? 0) > 1;
    return isGlue ? { ...word, isGlue, entry: { ...before.entry, wordClass: "noun" } } : word;
  });
  return { ...passage, words: glued };
}

const MONTH = /^(?:january|february|march|april|june|july|august|september|october|november|december)$/;
