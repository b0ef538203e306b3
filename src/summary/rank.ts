import { sum } from "../core/arrays.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import { type Graph, rank } from "../graph/pagerank.ts";
import { widthOf } from "../text/characters.ts";
import type { Pool } from "./pool.ts";

export interface Comparison {
  readonly graph: Graph;
  /** Each sentence's total similarity to all the others, linked or not. */
  readonly support: ArrayLike<number>;
  /** How near each sentence is to the user's query. */
  readonly relevance?: ArrayLike<number>;
}

const PERSONAL = /\b(?:I|me|[Mm]y|[Ww]e|[Oo]ur|[Yy]our?)\b|[我你您咱]/;
const WHOLE_SENTENCE = /^(?![a-z]+ ).*[.!?。！？…]["'”’」』)）]*$/s;
const QUOTE = /["“”「」]/;
/** From a walk that keeps close to its restarts to one that follows the graph. */
const DAMPING = { near: 0.4, free: 0.85 };
/** Sentences wider than this many columns lose a little, or their many links would always win. */
const COMFORTABLE_WIDTH = 130;

/** How much of each sentence's weight lies on the terms that are wanted of it. */
export function relevanceOf(
  { rows, offsets, columns, values }: SparseMatrix,
  wantedOf: (row: number) => ReadonlySet<number>,
) {
  return new Float64Array(rows).map((_, row) => {
    const wanted = wantedOf(row);
    let relevance = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      if (wanted.has(columns[at])) relevance += values[at];
    return relevance;
  });
}

/** Scores sentences by a walk on their graph that restarts at the query, or else where a summary is likely to be. */
export function rankSentences(pool: Pool, tfidf: SparseMatrix, comparison: Comparison): Float64Array {
  const { graph, relevance } = comparison;

  const { sentences, counts } = pool;
  const isPersonal = sentences.map(({ text }) => PERSONAL.test(text));
  const isQuoted = sentences.map(({ text }) => QUOTE.test(text));
  const talk = isPersonal.filter((personal, at) => personal && !isQuoted[at]).length / sentences.length;

  const hasQuery = relevance !== undefined && sum(relevance) > 0;
  const scores = hasQuery
    ? rank(
        graph,
        Float64Array.from(relevance, (value) => value * value),
        DAMPING.near,
      )
    : rankFromLead(pool, tfidf, comparison, talk);
  const meanTerms = counts.columns.length / sentences.length;
  return scores.map((score, at) => {
    const terms = counts.offsets[at + 1] - counts.offsets[at];
    const substance = Math.min(1, (terms + 1e-6) / meanTerms) ** (hasQuery ? 1 : 0.5);
    const brevity = Math.min(1, COMFORTABLE_WIDTH / widthOf(sentences[at].text)) ** 0.55;
    // A heading, a broken line or a quotation in the first person makes little sense out of its place.
    const standing = !WHOLE_SENTENCE.test(sentences[at].text)
      ? 0.5
      : isPersonal[at] && isQuoted[at]
        ? 0.6
        : 1;
    return score * substance * brevity * standing;
  });
}

/**
 * A report states its point first, so its walk stays near the opening and the title's words. Talk, which is full of
 * "I" and "you", does not; nor does a book or a pile of documents. There the best supported sentences lead.
 */
function rankFromLead(
  { sentences, titles }: Pool,
  tfidf: SparseMatrix,
  { graph, support }: Comparison,
  talk: number,
): Float64Array {
  const isReport = 1 - Math.min(1, Math.max(0, (talk - 0.15) / 0.2));
  const trust = isReport / (1 + (sentences.length / 150) ** 4);
  const restarts = relevanceOf(tfidf, (at) => titles[sentences[at].document]).map(
    (inTitle, at) =>
      (1 + inTitle) *
      (support[at] + 1e-6) ** (0.5 * (1 - trust / titles.length)) *
      (sentences[at].position + 4) ** (-0.8 * (titles.length > 1 ? isReport : trust)),
  );
  return rank(graph, restarts, DAMPING.free - ((DAMPING.free - DAMPING.near) * trust) / titles.length);
}
