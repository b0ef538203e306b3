import { sum } from "../core/arrays.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import { type Graph, rank } from "../graph/pagerank.ts";
import type { Pool } from "./pool.ts";
import { talkShare } from "./style.ts";

export interface Comparison {
  readonly graph: Graph;
  /** Each sentence's total similarity to all the others, linked or not. */
  readonly support: ArrayLike<number>;
  /** How near each sentence is to the user's query. */
  readonly relevance?: ArrayLike<number>;
}

/** From a walk that keeps close to its restarts to one that follows the graph. */
const DAMPING = { near: 0.4, free: 0.85 };
/** A graph of fewer sentences than this says too little to be followed far. */
const TELLING_GRAPH = 20;
/** Past about this many sentences, a text's opening no longer sums it up. */
const LONG_TEXT = 150;
/** The shares of sentences in the first or second person at which a text starts to be talk, and is. */
const TALK = { from: 0.15, to: 0.35 };

/** How much of each sentence's weight lies on the terms that are wanted of it. */
export function relevanceOf(
  { rows, offsets, columns, values }: SparseMatrix,
  wantedOf: (row: number) => ReadonlySet<number>,
): Float64Array {
  return new Float64Array(rows).map((_, row) => {
    const wanted = wantedOf(row);
    let relevance = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      if (wanted.has(columns[at])) relevance += values[at];
    return relevance;
  });
}

/** What a summary is chosen by, for each sentence. */
export interface Ranking {
  /** Its say in which terms matter. */
  readonly votes: Float64Array;
  /** How much it deserves a place, apart from its terms and its style. */
  readonly standing: Float64Array;
  /** Whether the summary should share its room among the voters. */
  readonly isProportional: boolean;
}

/**
 * Ranks sentences by a walk on their graph. It restarts at the query, if anything matches one. Otherwise, a report
 * states its point first, so its walk stays near the opening and the title's words. Talk, a book or a pile of
 * documents does not, and there the sentences most like the rest lead.
 */
export function rankSentences(
  pool: Pool,
  tfidf: SparseMatrix,
  { graph, support, relevance }: Comparison,
): Ranking {
  const { sentences, titles } = pool;
  if (relevance && sum(relevance) > 0) {
    const votes = rank(
      graph,
      Float64Array.from(relevance, (value) => value * value),
      DAMPING.near,
    );
    return { votes, standing: votes.map(Math.sqrt), isProportional: false };
  }

  const documents = titles.length;
  const isReport = 1 - Math.min(1, Math.max(0, (talkShare(sentences) - TALK.from) / (TALK.to - TALK.from)));
  // How far the opening of each document can be trusted, and how far the one opening can be for the whole.
  const inOpenings = isReport / (1 + (sentences.length / documents / LONG_TEXT) ** 4);
  const inOpening = inOpenings / documents;
  const earliness = Float64Array.from(sentences, ({ position }) => (position + 3) ** -inOpenings);
  const restarts = relevanceOf(tfidf, (at) => titles[sentences[at].document]).map(
    (inTitle, at) => (1 + inTitle) * earliness[at] ** 0.75 * (support[at] + 1e-6) ** (0.5 * (1 - inOpening)),
  );
  const near = DAMPING.near * Math.min(1, sentences.length / TELLING_GRAPH);
  const ranks = rank(graph, restarts, inOpening * near + (1 - inOpening) * DAMPING.free);
  const standing = ranks.map((value, at) => value ** (1.5 - inOpenings) * Math.sqrt(earliness[at]));
  if (!pool.isPile) return { votes: ranks, standing, isProportional: false };
  // The walk would give the commonest point all the votes. Every writer has about the same say instead.
  const votes = Float64Array.from(sentences, ({ position }) => 1 / (2 + position));
  return { votes, standing: standing.map((value) => value ** 0.2), isProportional: true };
}
