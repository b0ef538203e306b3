import { type Candidate, phraseCandidates, type Scored } from "./candidates.ts";
import { CueReader } from "./cues.ts";
import type { Passage } from "./passage.ts";
import { CHINESE, ENGLISH } from "./weights.ts";

/** A candidate is dropped when this share of its occurrences overlap chosen keywords, and loses score before that. */
const MOST_OVERLAP = 0.75;
/** What is left of its score for each chosen keyword that has one of its terms. */
const AFTER_SHARED_TERM = 0.85;

/** The default method: a logistic model weighs each candidate's place in the word graph with its other cues. */
export function rankPhrases(passage: Passage, rarities: readonly number[], top: number): Scored[] {
  const weights = isMostlyChinese(passage) ? CHINESE : ENGLISH;
  const reader = new CueReader(passage, rarities);
  const scored = phraseCandidates(passage).map((candidate) => ({
    candidate,
    score: 1 / (1 + Math.exp(-reader.logOdds(candidate, weights))),
  }));
  return chooseDistinct(passage, scored, top);
}

function isMostlyChinese({ words }: Passage): boolean {
  return words.reduce((lead, { entry }) => lead + (entry ? (entry.isChinese ? 1 : -1) : 0), 0) > 0;
}

/** Takes the best candidates in turn, each of which lowers those that nearly repeat it. */
function chooseDistinct({ words, counts }: Passage, scored: Scored[], top: number): Scored[] {
  const isTaken = new Array<boolean>(words.length).fill(false);
  const overlapOf = ({ positions, length }: Candidate) => {
    let shared = 0;
    for (const first of positions) {
      for (let at = first; at < first + length; at++) {
        if (!isTaken[at]) continue;
        shared++;
        break;
      }
    }
    return shared / positions.length;
  };

  const uses = new Array<number>(counts.length).fill(0);
  const mostUsesOf = ({ positions, length }: Candidate) => {
    let most = 0;
    for (let at = positions[0]; at < positions[0] + length; at++)
      most = Math.max(most, uses[words[at].vertex]);
    return most;
  };

  const chosen: Scored[] = [];
  scored.sort((a, b) => b.score - a.score);
  for (let first = 0; chosen.length < top; ) {
    let best: Scored | undefined;
    // Scores only fall, so the search ends at the first candidate that started no higher than the best so far.
    for (let at = first; at < scored.length && scored[at].score > (best?.score ?? 0); at++) {
      const { candidate } = scored[at];
      const overlap = overlapOf(candidate);
      if (overlap >= MOST_OVERLAP) {
        if (at === first) first++;
        continue;
      }
      const score = scored[at].score * (1 - overlap / 2) * AFTER_SHARED_TERM ** mostUsesOf(candidate);
      if (score > (best?.score ?? 0)) best = { candidate, score };
    }
    if (!best) break;
    chosen.push(best);
    const { positions, length } = best.candidate;
    for (let word = 0; word < length; word++) {
      uses[words[positions[0] + word].vertex]++;
      for (const start of positions) isTaken[start + word] = true;
    }
  }
  return chosen;
}
