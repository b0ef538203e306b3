import { checkpoint, type RunOptions } from "../../core/run.ts";
import type { Matcher } from "../model/matcher.ts";
import type { ArticlePair } from "../pairs.ts";
import { scorerOf } from "../scorer.ts";
import type { Archive } from "./archive.ts";
import type { Edge, Judge } from "./groups.ts";

export interface Judging {
  readonly archive: Archive;
  readonly matcher: Matcher;
  readonly threshold: number;
}

/** What the dates say of some items. */
interface Timing {
  /** About how many others each may match. */
  readonly rivals: number;
  areClose(a: number, b: number): boolean;
}

const PAIRS_AT_ONCE = 256;
/** Among more rivals than `few`, the log-odds that a match needs rise with their logarithm, up to `most`. */
const CROWD = { few: 100, slope: 1.3, most: 3.5 };
/** Articles with this TF-IDF cosine stand out in any crowd. */
const TELLING_COSINE = 0.4;

const logOddsOf = (score: number) => Math.log(score / (1 - score));

/**
 * Scores pairs of some rows from -1 to 1, with a match above 0. The matcher expects half of all pairs to match, so the bar rises
 * with the number of rivals, and most for a pair that shares little of what is rare in this corpus.
 */
export async function judgeOf(
  rows: readonly number[],
  judging: Judging & Timing,
  run: RunOptions,
): Promise<Judge> {
  const { archive, matcher, threshold, rivals, areClose } = judging;
  const scoresOf = await scorerOf([], matcher, run);
  const crowding = Math.min(CROWD.most, CROWD.slope * Math.log(Math.max(1, rivals / CROWD.few)));
  function marginOf([a, b]: Edge, score: number): number {
    const rise = crowding && crowding * Math.max(0, 1 - archive.cosineOf(rows[a], rows[b]) / TELLING_COSINE);
    return Math.tanh((logOddsOf(score) - logOddsOf(threshold) - rise) / 4);
  }

  const articlesOf = ([a, b]: Edge): ArticlePair => [archive.articleAt(rows[a]), archive.articleAt(rows[b])];
  let done = 0;
  return async (pairs) => {
    const total = done + pairs.length;
    const margins: number[] = [];
    for (let start = 0; start < pairs.length; start += PAIRS_AT_ONCE) {
      const some = pairs.slice(start, start + PAIRS_AT_ONCE);
      const scores = await scoresOf(some.filter(([a, b]) => areClose(a, b)).map(articlesOf));
      let next = 0;
      for (const pair of some) margins.push(areClose(...pair) ? marginOf(pair, scores[next++]) : -1);
      done += some.length;
      await checkpoint(run, "Pairs", done, total);
    }
    return margins;
  };
}
