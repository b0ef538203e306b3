import type { Graph } from "../graph/pagerank.ts";
import type { Span } from "../text/span.ts";
import { Coverage } from "./coverage.ts";
import type { SummarySettings } from "./options.ts";
import type { Pool } from "./pool.ts";
import { type Comparison, rankSentences, relevanceOf } from "./rank.ts";
import { selectSentences } from "./select.ts";
import { fitness } from "./style.ts";
import { compareByVectors } from "./vector-similarity.ts";
import { tfidfWeights, wordGraph } from "./word-similarity.ts";

export interface KeySentence extends Span {
  /** From 0 to 1, where the best sentence has 1. */
  readonly score: number;
  /** Set when the offsets are into the title, which stands in for a blank text. */
  readonly inTitle?: true;
}

/** The summary of a pool of sentences, each with the index of its document. */
export async function keySentences(
  pool: Pool,
  queryTerms: readonly number[],
  settings: SummarySettings,
): Promise<(KeySentence & { document: number })[]> {
  const { encoder, similarity = "tfidf" } = settings;
  const { sentences } = pool;
  if (sentences.length === 0) return [];

  const counts = pool.counts();
  const tfidf = tfidfWeights(counts);
  const wanted = pool.columnsOf(queryTerms);
  const comparison = encoder
    ? await compareByVectors(
        sentences.map(({ text }) => text),
        encoder,
        settings,
      )
    : { ...withSupport(wordGraph(counts, tfidf, similarity)), relevance: relevanceOf(tfidf, () => wanted) };
  const { votes, standing, isProportional } = rankSentences(pool, tfidf, comparison);
  const factors = fitness(pool, counts);
  const appeal = standing.map((value, at) => value * factors[at]);
  const coverage = new Coverage(tfidf, votes, isProportional);
  return selectSentences(sentences, { appeal, coverage, tfidf }, settings).map(({ index, score }) => {
    const { text, start, end, document } = sentences[index];
    return { text, start, end, score: Math.round(1e6 * score) / 1e6, document };
  });
}

function withSupport(graph: Required<Graph>): Comparison {
  const support = new Float64Array(graph.vertices);
  for (let edge = 0; edge < graph.targets.length; edge++) support[graph.targets[edge]] += graph.weights[edge];
  return { graph, support };
}
