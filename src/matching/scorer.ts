import type { RunOptions } from "../core/run.ts";
import type { Article } from "./articles/article.ts";
import { rounded } from "./evidence.ts";
import { type Comparison, compare } from "./model/comparison.ts";
import { Embeddings, exampleOf } from "./model/example.ts";
import type { Matcher } from "./model/matcher.ts";
import { compileMatcher, sigmoid } from "./model/network.ts";
import { ordered } from "./model/similarities.ts";
import type { ArticlePair } from "./pairs.ts";

const REPRINT_SHARE = 0.9;

/** Makes a function that scores some pairs in one run of the network. The `expected` articles are encoded together. */
export async function scorerOf(
  expected: readonly Article[],
  matcher: Matcher,
  run: RunOptions,
): Promise<(pairs: readonly ArticlePair[]) => Promise<number[]>> {
  const [logOddsOf, embeddings] = [await compileMatcher(matcher), new Embeddings()];
  await embeddings.add(expected, matcher, run);
  return async (pairs) => {
    await embeddings.add(pairs.flat(), matcher, run);
    const comparisons = pairs.map(([a, b]) => compare(a, b));
    const obvious = comparisons.map((comparison) => obviousScore(comparison, matcher));
    const open = comparisons.filter((_, at) => obvious[at] === undefined);
    const logOdds =
      open.length > 0 ? await logOddsOf(open.map((each) => exampleOf(each, matcher, embeddings))) : [];
    let next = 0;
    return obvious.map((score) => score ?? rounded(sigmoid(logOdds[next++])));
  };
}

/** Labelled pairs hold no reprints, and none without a word in common, so a matcher would only guess at those. */
function obviousScore([a, b]: Comparison, { wordVectors, encoder }: Matcher): number | undefined {
  const shared = a.shared.all.terms;
  const [fewer, more] = ordered(a.total.all.terms, b.total.all.terms);
  // A reprint may add a line, but changes no word.
  const isReprint = shared === fewer && fewer > REPRINT_SHARE * more;
  if (isReprint || a.article.text === b.article.text) return 1;
  return shared === 0 && !wordVectors && !encoder ? 0 : undefined;
}
