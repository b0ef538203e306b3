import { hasHan, listOf } from "../../text/characters.ts";

const LABEL_WORDS = 3;

/** Names each topic by its first few words, preferring those that no larger topic has taken. No two names are equal. */
export function labelTopics(wordLists: readonly (readonly string[])[]): string[] {
  const takenWords = new Set<string>();
  const takenLabels = new Set<string>();
  return wordLists.map((words, topic) => {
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

/** Whether two words say much the same, as "Israel" and "Israeli", or 汽车 and 汽车业, do. */
function areTwins(a: string, b: string): boolean {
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
