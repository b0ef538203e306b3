import { sum } from "../core/arrays.ts";
import { Candidates, type Scored, standsAlone } from "./candidates.ts";
import type { Passage } from "./passage.ts";

/** The usual baseline: single words, by their share of the text times their rarity. */
export function rankByTfidf(passage: Passage, rarities: readonly number[]): Scored[] {
  const candidates = new Candidates(passage);
  for (const [at, word] of passage.words.entries()) if (standsAlone(word)) candidates.add(at, at + 1);
  const total = sum(candidates.all.map(({ positions }) => positions.length));
  return candidates.all.map((candidate) => ({
    candidate,
    score: (candidate.positions.length / total) * rarities[candidate.positions[0]],
  }));
}
