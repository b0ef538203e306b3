import { checkpoint, forEachWithBreaks, type RunOptions } from "../../core/run.ts";
import type { Article } from "../concepts/article.ts";
import type { Matcher } from "../model/matcher.ts";
import { graphOf } from "../pairs.ts";
import { scorerOf } from "../scorer.ts";
import { type Edge, Groups, type Judge } from "./groups.ts";
import { type Neighbour, neighbourFinder, vectorsOf } from "./neighbours.ts";

const NEIGHBOURS = 6;
const ROUNDS = 4;
const PAIRS_AT_ONCE = 50;

export interface Linking {
  readonly matcher: Matcher;
  readonly threshold: number;
  /** Articles whose TF-IDF cosine is lower are no neighbours. */
  readonly leastCosine: number;
  /** Whether two articles' dates allow them to match. */
  areClose(a: number, b: number): boolean;
}

/**
 * Labels articles, which come in the order of their dates, by their groups. In each round, every article proposes its
 * nearest neighbour that is still in doubt, so the matcher sees no pair that earlier scores have settled.
 */
export async function linkArticles(
  articles: readonly Article[],
  linking: Linking,
  run: RunOptions,
): Promise<Int32Array> {
  const { threshold, leastCosine, areClose } = linking;
  const nearest = neighbourFinder(vectorsOf(articles));
  const groups = new Groups(articles.length, threshold);
  const known: Neighbour[][] = [];

  function neighboursOf(row: number): Neighbour[] {
    const isInside = (other: Neighbour) => groups.areTogether(row, other.row);
    // Reprints have only each other for neighbours, so they look again, outside their group.
    if (!known[row] || (known[row].length === NEIGHBOURS && known[row].every(isInside))) {
      const fits = (other: number) => !groups.areTogether(row, other) && areClose(row, other);
      known[row] = nearest(row, NEIGHBOURS, fits).filter(({ cosine }) => cosine >= leastCosine);
    }
    return known[row];
  }

  const judge = await judgeOf(articles, linking, run);
  for (let round = 0; round < ROUNDS; round++) {
    const proposals: { pair: Edge; cosine: number }[] = [];
    await forEachWithBreaks(articles, run, "Finding neighbours", (_, row) => {
      const next = neighboursOf(row).find((other) => groups.isInDoubt(row, other.row));
      if (next) proposals.push({ pair: [row, next.row], cosine: next.cosine });
    });
    await groups.link(
      proposals.sort((a, b) => b.cosine - a.cosine).map(({ pair }) => pair),
      judge,
    );
  }
  return groups.labels;
}

async function judgeOf(
  articles: readonly Article[],
  { matcher, areClose }: Linking,
  run: RunOptions,
): Promise<Judge> {
  const scoreOf = await scorerOf(articles, matcher, run);
  const judge = ([a, b]: Edge) =>
    areClose(a, b) ? scoreOf(graphOf([articles[a], articles[b]], matcher)) : 0;
  let done = 0;
  return async (pairs) => {
    const total = done + pairs.length;
    const scores: number[] = [];
    for (let start = 0; start < pairs.length; start += PAIRS_AT_ONCE) {
      const some = pairs.slice(start, start + PAIRS_AT_ONCE);
      scores.push(...(await Promise.all(some.map(judge))));
      done += some.length;
      await checkpoint(run, "Pairs", done, total);
    }
    return scores;
  };
}
