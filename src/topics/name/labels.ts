import { sum } from "../../core/arrays.ts";
import { hasHan, listOf } from "../../text/characters.ts";

const LABEL_WORDS = 3;

/**
 * Names each topic by its first few words, preferring those that no earlier topic has taken. This serves where there are
 * no texts to find a phrase in. A topic with a `given` name keeps it, and no two names are equal.
 */
export function labelTopics(
  wordLists: readonly (readonly string[])[],
  given: readonly (string | undefined)[] = [],
): string[] {
  const takenWords = new Set<string>();
  const takenLabels = new Set(given);
  return wordLists.map((words, topic) => {
    if (given[topic] !== undefined) return given[topic];
    const [best, ...others] = words;
    const isTaken = (word: string) => Number(takenWords.has(word.toLowerCase()));
    const chosen = best ? [best] : [];
    for (const word of others.sort((a, b) => isTaken(a) - isTaken(b))) {
      if (chosen.length < LABEL_WORDS && !chosen.some((other) => areTwins(word, other))) chosen.push(word);
    }
    for (const word of chosen) takenWords.add(word.toLowerCase());
    const name = listOf(chosen) || `Topic ${topic}`;
    const label = takenLabels.has(name) ? `${name} (${topic})` : name;
    takenLabels.add(label);
    return label;
  });
}

/** The words of several topics, by their topics' sizes and their places in them. */
export function pooledWords(topics: readonly { size: number; words: readonly { text: string }[] }[]) {
  const votes = new Map<string, number>();
  const total = sum(topics.map(({ size }) => size)) || 1;
  for (const { size, words } of topics) {
    for (const [place, { text }] of words.entries())
      votes.set(text, (votes.get(text) ?? 0) + size / total / (place + 1) ** 2);
  }
  return [...votes]
    .sort((a, b) => b[1] - a[1])
    .map(([text, vote]) => ({ text, score: Number(vote.toPrecision(4)) }));
}

/** Whether two words say much the same, as "Israel" and "Israeli", or 汽车 and 汽车业, do. */
export function areTwins(a: string, b: string): boolean {
  if (hasHan(a) || hasHan(b)) return a.includes(b) || b.includes(a);
  const partsOf = (phrase: string) => phrase.toLowerCase().split(/[ -]/);
  return partsOf(a).some((part) => partsOf(b).some((other) => shareStem(part, other)));
}

function shareStem(a: string, b: string): boolean {
  const shorter = Math.min(a.length, b.length);
  let shared = 0;
  while (shared < shorter && a[shared] === b[shared]) shared++;
  return a === b || (shared >= 4 && shared >= shorter - 2);
}
