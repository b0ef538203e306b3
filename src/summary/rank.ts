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

/**
 * Ranks sentences by a walk on their graph. It restarts at the query, if anything matches one. Otherwise, a report
 * states its point first, so its walk stays near the opening and the title's words. Talk, a book or a pile of
 * documents does not, and there the sentences most like the rest lead.
 */
export function rankSentences(
  { sentences, titles }: Pool,
  tfidf: SparseMatrix,
  comparison: Comparison,
): Float64Array {
  const { graph, support, relevance } = comparison;
  if (relevance && sum(relevance) > 0)
    return rank(
      graph,
      Float64Array.from(relevance, (value) => value * value),
      DAMPING.near,
    );

  const documents = titles.length;
  const isReport = 1 - Math.min(1, Math.max(0, (talkShare(sentences) - TALK.from) / (TALK.to - TALK.from)));
  // How far the opening of each document can be trusted, and how far the one opening can be for the whole.
  const inOpenings = isReport / (1 + (sentences.length / documents / LONG_TEXT) ** 4);
  const inOpening = inOpenings / documents;
  const restarts = relevanceOf(tfidf, (at) => titles[sentences[at].document]).map((inTitle, at) => {
    const earliness = (sentences[at].position + 3) ** (-0.75 * inOpenings);
    return (1 + inTitle) * earliness * (support[at] + 1e-6) ** (0.5 * (1 - inOpening));
  });
  const near = DAMPING.near * Math.min(1, sentences.length / TELLING_GRAPH);
  return rank(graph, restarts, inOpening * near + (1 - inOpening) * DAMPING.free);
}
