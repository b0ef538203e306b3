import { argmax, range, sum } from "../../../core/arrays.ts";
import { type Members, rowsIn, type Slices, sizesIn } from "./counts.ts";
import { leastShare } from "./distributions.ts";
import { deviance, fitLine, liftOf, noiseOf, odds, type Point, pool, type Series } from "./shares.ts";

export type Trend = "rising" | "falling" | "steady";

export interface Movement {
  readonly trend: Trend;
  /** Where the trend was judged within groups: what it is with the groups thrown together. */
  readonly pooledTrend?: Trend;
  /** Also only there: its size in each period if it kept its usual share of each group. */
  readonly expected?: readonly number[];
  /** The indices of the periods in which the topic took far more than its usual share. */
  readonly bursts: readonly number[];
  /** Present if it has appeared or surged in the latest periods, which start at the index `since`. */
  readonly latest?: { readonly kind: "new" | "surging"; readonly since: number };
}

/** Standard errors that a slope must reach. Chance gives that to three topics in a thousand. */
const TREND_Z = 3;
/** A large corpus makes any change significant, so it must be this large too, as a ratio of odds. */
const TREND_ODDS = 1.25;
const BURST_ODDS = 2;
const NEW_ODDS = 10;
/** A bound on the chance that a steady topic has any burst. */
const BURST_RISK = 0.05;
/** A surge heads the report, so it must be surer. */
const SURGE_RISK = 0.005;
/** Fewer of a topic's documents than this make no burst, surge or peak. */
export const FEWEST_DOCUMENTS = 3;

/** Each topic's size in each period, and how it moves. With `groups`, that is judged within them. */
export function followTopics(members: Members, periods: Slices, groups?: Slices) {
  const totals = sizesIn(periods);
  // Documents without a group form one more.
  const strata = groups && {
    places: Int32Array.from(groups.places, (place) => place + 1),
    count: groups.count + 1,
  };
  const byGroup = (rows: readonly number[]) =>
    (strata ? rowsIn(strata, rows) : []).map((own) => sizesIn(periods, own));
  const groupTotals = byGroup(strata ? range(periods.places.length) : []);
  return members.map((rows): Movement & { sizes: number[] } => {
    const sizes = sizesIn(periods, rows);
    const pooled = movementOf([{ sizes, totals }]);
    if (!strata) return { ...pooled, sizes };
    const series = byGroup(rows).map((own, at) => ({ sizes: own, totals: groupTotals[at] }));
    return { ...movementOf(series), pooledTrend: pooled.trend, expected: expectedSizes(series), sizes };
  });
}

function expectedSizes(groups: readonly Series[]): number[] {
  const shares = groups.map(({ sizes, totals }) => sum(sizes) / (sum(totals) || 1));
  const sizeIn = (period: number) => sum(groups.map(({ totals }, at) => shares[at] * totals[period]));
  return groups[0].totals.map((_, period) => Number(sizeIn(period).toFixed(2)));
}

/** Judges a topic by its share of each period, so that the overall volume plays no part. */
export function movementOf(groups: readonly Series[]): Movement {
  const { points, z } = fitLine(groups);
  if (points.length < 2) return { trend: "steady", bursts: [] };
  const noise = noiseOf(points, "line");
  const threshold = noise.median * 2 * Math.log(points.length / BURST_RISK);
  const bursts = points.filter((point) => {
    const expected = Math.max(point.usual, point.line);
    const isHigh = odds(point.size / point.total) >= BURST_ODDS * odds(expected);
    return point.size >= FEWEST_DOCUMENTS && isHigh && deviance(point, expected) >= threshold;
  });
  const latest = latestOf(points);
  return {
    trend: trendOf(points, z / Math.sqrt(noise.mean)),
    bursts: bursts.map(({ period }) => period),
    ...(latest && { latest }),
  };
}

/** A hump off the centre tilts the line too, so the two ends must also lie on either side of the usual share. */
function trendOf(points: readonly Point[], z: number): Trend {
  const end = Math.ceil(points.length / 5);
  const [early, late] = [liftOf(points.slice(0, end)), liftOf(points.slice(-end))];
  const climbs = (low: number, high: number) => low < 1 && high > 1 && high >= TREND_ODDS * low;
  // What rose and has since gone is not rising.
  const now = liftOf(lastThird(points.slice(-end)));
  if (z >= TREND_Z && climbs(early, late) && now > 1) return "rising";
  return z <= -TREND_Z && climbs(late, early) && now < 1 ? "falling" : "steady";
}

/** Looks for a step up within the last quarter of the periods, and takes the start that explains the most. */
function latestOf(points: readonly Point[]): Movement["latest"] {
  const starts = range(Math.ceil(points.length / 4)).map((back) => points.length - 1 - back);
  const steps = starts.map((start) => {
    const [before, after] = [pool(points.slice(0, start)), pool(points.slice(start))];
    const isUp = after.size > after.usual * after.total;
    return isUp ? deviance(before, before.usual) + deviance(after, after.usual) : 0;
  });
  const best = argmax(steps);
  const [before, after] = [points.slice(0, starts[best]), points.slice(starts[best])];
  const threshold = noiseOf(before, "usual").median * 2 * Math.log(starts.length / SURGE_RISK);
  if (steps[best] < threshold || pool(after).size < FEWEST_DOCUMENTS) return undefined;

  // A long slow rise is no surge, and neither is a burst that is over.
  const earlier = Math.max(liftOf(before), liftOf(before.slice(-after.length)));
  const now = Math.min(liftOf(after), liftOf(lastThird(after)));
  if (now <= BURST_ODDS * earlier) return undefined;
  const isNew = liftOf(after) >= NEW_ODDS * liftOf(before) && pool(after).size > pool(before).size;
  return { kind: isNew ? "new" : "surging", since: after[0].period };
}

/** The last periods that hold at least a third of the documents, since the very last may have only begun. */
function lastThird(points: readonly Point[]): Point[] {
  let [start, left] = [points.length, pool(points).total / 3];
  while (left > 0) left -= points[--start].total;
  return points.slice(start);
}

/** The period in which a topic's share is most surely high, or -1 if none has enough of its documents. */
export function peakOf({ sizes, totals }: Series): number {
  const shares = sizes.map((size, at) => (size < FEWEST_DOCUMENTS ? 0 : leastShare(size, totals[at])));
  const peak = argmax(shares);
  return shares[peak] > 0 ? peak : -1;
}
