import { rank } from "../graph/pagerank.ts";
import type { Passage } from "./passage.ts";

const WINDOW = 4;

/**
 * Ranks a passage's terms on their graph of co-occurrence. The walk restarts at words that are rare and come early,
 * as in PositionRank (Florescu and Caragea, 2017). An average content word scores 1.
 */
export function rankWords({ words, counts }: Passage, rarities: readonly number[]): Float64Array {
  const tokens = words.map(({ entry, vertex }) => (entry ? vertex : -1));
  return rankTerms(tokens, counts.length, rarities);
}

/** The same for the term of each token, which is -1 unless it is a content word. */
export function rankTerms(
  tokens: readonly number[],
  vertices: number,
  rarities: readonly number[],
): Float64Array {
  const sources: number[] = [];
  const targets: number[] = [];
  const restarts = new Array<number>(vertices).fill(0);
  let contentTerms = 0;
  for (let at = 0; at < tokens.length; at++) {
    const vertex = tokens[at];
    if (vertex < 0) continue;
    if (restarts[vertex] === 0) contentTerms++;
    restarts[vertex] += (1 + rarities[at]) / (at + 10);
    for (let other = Math.max(0, at - WINDOW + 1); other < at; other++) {
      if (tokens[other] < 0 || tokens[other] === vertex) continue;
      sources.push(tokens[other]);
      targets.push(vertex);
    }
  }
  const scores = rank({ vertices, sources, targets }, restarts, 0.7);
  for (let vertex = 0; vertex < scores.length; vertex++) scores[vertex] *= contentTerms;
  return scores;
}
