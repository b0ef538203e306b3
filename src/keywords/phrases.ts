import { type Candidate, phraseCandidates, type Scored } from "./candidates.ts";
import { CueReader } from "./cues.ts";
import type { Passage } from "./passage.ts";
import { CHINESE, ENGLISH } from "./weights.ts";

/** A candidate that shares all its occurrences with chosen keywords is dropped. One that shares some loses this much. */
const OVERLAP_COST = 0.6;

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

/** Takes the best candidates in turn, each of which lowers those that stand in the same places. */
function chooseDistinct({ words }: Passage, scored: Scored[], top: number): Scored[] {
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

  const chosen: Scored[] = [];
  scored.sort((a, b) => b.score - a.score);
  for (let first = 0; chosen.length < top; ) {
    let best: Scored | undefined;
    // Scores only fall, so the search ends at the first candidate that started no higher than the best so far.
    for (let at = first; at < scored.length && scored[at].score > (best?.score ?? 0); at++) {
      const overlap = overlapOf(scored[at].candidate);
      if (overlap === 1 && at === first) first++;
      const score = scored[at].score * (1 - OVERLAP_COST * overlap);
      if (overlap < 1 && score > (best?.score ?? 0)) best = { candidate: scored[at].candidate, score };
    }
    if (!best) break;
    chosen.push(best);
    for (const start of best.candidate.positions) isTaken.fill(true, start, start + best.candidate.length);
  }
  return chosen;
}
