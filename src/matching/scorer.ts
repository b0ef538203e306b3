import type { RunOptions } from "../core/run.ts";
import type { Article } from "./concepts/article.ts";
import type { InteractionGraph } from "./concepts/graph.ts";
import type { Pool } from "./concepts/pool.ts";
import { rounded } from "./evidence.ts";
import { embed, exampleOf } from "./model/example.ts";
import type { Matcher } from "./model/matcher.ts";
import { compileMatcher, sigmoid } from "./model/network.ts";
import { ordered } from "./model/similarities.ts";

const REPRINT_SHARE = 0.9;

/**
 * Makes a function that scores the graph of any two of some articles. The network takes one pair at a time, so that not
 * even the last bit of a score depends on the batch. Await many scores together: runs in a row take a third of the time.
 */
export async function scorerOf(
  articles: readonly Article[],
  matcher: Matcher,
  run: RunOptions,
): Promise<(graph: InteractionGraph) => Promise<number>> {
  const [logOddsOf, embeddings] = [await compileMatcher(matcher), await embed(articles, matcher, run)];
  const scoreOf = ([logOdds]: Float32Array) => rounded(sigmoid(logOdds));
  return async (graph) =>
    obviousScore(graph.pool, matcher) ?? logOddsOf([exampleOf(graph, matcher, embeddings)]).then(scoreOf);
}

/** Labelled pairs hold no reprints, and none without a word in common, so a matcher would only guess at those. */
function obviousScore(
  { articles: [a, b], kinds }: Pool,
  { wordVectors, encoder }: Matcher,
): number | undefined {
  const [fewer, more] = ordered(a.terms.keys.length, b.terms.keys.length);
  // A reprint may add a line, but changes no word.
  const isReprint = kinds.length === more && fewer > REPRINT_SHARE * more;
  if (isReprint || a.text === b.text) return 1;
  const sharesNoTerm = kinds.length === fewer + more;
  return sharesNoTerm && !wordVectors && !encoder ? 0 : undefined;
}
