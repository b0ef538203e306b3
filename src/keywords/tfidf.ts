import { sum } from "../core/arrays.ts";
import { Candidates, type Scored, standsAlone } from "./candidates.ts";
import type { Passage, Word } from "./passage.ts";

/** The usual baseline: single words, by their share of the text times their rarity. */
export function rankByTfidf(passage: Passage, rarityOf: (word: Word) => number): Scored[] {
  const candidates = new Candidates(passage);
  for (const [at, word] of passage.words.entries()) if (standsAlone(word)) candidates.add(at, at + 1);
  const total = sum(candidates.all.map(({ positions }) => positions.length));
  return candidates.all.map((candidate) => ({
    candidate,
    score: (candidate.positions.length / total) * rarityOf(passage.words[candidate.positions[0]]),
  }));
}
