import type { Candidate, Scored } from "../candidates.ts";
import type { Passage, Word } from "../passage.ts";

/** A candidate is dropped when this share of its occurrences overlap chosen keywords, and loses score before that. */
const MOST_OVERLAP = 0.75;
/** What is left of its score for each chosen keyword that has one of its terms. */
const AFTER_SHARED_TERM = 0.85;

/** Takes the best candidates in turn, each of which lowers those that nearly repeat it. */
export class Selection {
  readonly chosen: Scored[] = [];
  private readonly words: readonly Word[];
  private readonly isTaken: boolean[];
  /** For each term, how many chosen keywords have it. */
  private readonly uses: number[];

  constructor({ words, counts }: Passage) {
    this.words = words;
    this.isTaken = new Array<boolean>(words.length).fill(false);
    this.uses = new Array<number>(counts.length).fill(0);
  }

  /** Chooses until there are `top`. None scores above one that was chosen before. */
  fill(scored: Scored[], top: number): void {
    const { chosen } = this;
    scored.sort((a, b) => b.score - a.score);
    for (let first = 0; chosen.length < top; ) {
      let best: Candidate | undefined;
      let bestScore = 0;
      // Scores only fall, so the search ends at the first candidate that started no higher than the best so far.
      for (let at = first; at < scored.length && scored[at].score > bestScore; at++) {
        const { candidate } = scored[at];
        const overlap = this.overlapOf(candidate);
        if (overlap >= MOST_OVERLAP) {
          if (at === first) first++;
          continue;
        }
        const score = scored[at].score * (1 - overlap / 2) * AFTER_SHARED_TERM ** this.mostUsesOf(candidate);
        if (score > bestScore) [best, bestScore] = [candidate, score];
      }
      if (!best) break;
      chosen.push({ candidate: best, score: Math.min(bestScore, chosen.at(-1)?.score ?? 1) });
      this.take(best);
    }
  }

  private take({ positions, length }: Candidate): void {
    for (let word = 0; word < length; word++) {
      this.uses[this.words[positions[0] + word].vertex]++;
      for (const start of positions) this.isTaken[start + word] = true;
    }
  }

  private overlapOf({ positions, length }: Candidate): number {
    let shared = 0;
    for (const first of positions) {
      let at = first;
      while (at < first + length && !this.isTaken[at]) at++;
      if (at < first + length) shared++;
    }
    return shared / positions.length;
  }

  private mostUsesOf({ positions: [first], length }: Candidate): number {
    let most = 0;
    for (let at = first; at < first + length; at++) most = Math.max(most, this.uses[this.words[at].vertex]);
    return most;
  }
}
