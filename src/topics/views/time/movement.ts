import { sum } from "../../../core/arrays.ts";

export interface Movement {
  readonly trend: "rising" | "falling" | "steady";
  /** The indices of the periods in which the topic took far more than its usual share. */
  readonly bursts: number[];
}

/** A period that has documents: `size` of its `total` are the topic's. */
interface Point {
  readonly period: number;
  readonly size: number;
  readonly total: number;
}

/** Standard errors that a slope must reach. Chance gives that to three topics in a thousand. */
const TREND_Z = 3;
/** A large corpus makes any change significant, so it must be this large too, as a ratio of odds. */
const TREND_ODDS = 1.25;
const BURST_ODDS = 2;
/** A bound on the chance that a steady topic has any burst. */
const BURST_RISK = 0.05;
/** The median of χ² with one degree of freedom. */
const MEDIAN_SQUARE = 0.455;

/** Judges a topic by its share of each period, so that the overall volume plays no part. */
export function movementOf(sizes: readonly number[], totals: readonly number[]): Movement {
  const points = totals
    .map((total, period) => ({ period, size: sizes[period], total }))
    .filter(({ total }) => total > 0);
  const mean = shareOf(points);
  if (points.length < 2 || mean === 0 || mean === 1) return { trend: "steady", bursts: [] };

  const { line, z } = fitLine(points, mean);
  const jumps = squaredJumps(points, line, mean);
  // Documents come in clumps, such as the paragraphs of a speech, so shares vary more than a binomial's would.
  const noise = Math.max(1, sum(jumps) / jumps.length);
  // The median is blind to the few jumps that a burst itself makes.
  const usualNoise = Math.max(1, jumps.sort((a, b) => a - b)[(jumps.length - 1) >> 1] / MEDIAN_SQUARE);
  const threshold = usualNoise * 2 * Math.log(points.length / BURST_RISK);
  const bursts = points.filter((point, at) => {
    const expected = Math.max(mean, line[at]);
    return odds(shareOf([point])) >= BURST_ODDS * odds(expected) && deviance(point, expected) >= threshold;
  });
  return { trend: trendOf(points, mean, z / Math.sqrt(noise)), bursts: bursts.map(({ period }) => period) };
}

const shareOf = (points: readonly Point[]) =>
  sum(points.map(({ size }) => size)) / sum(points.map(({ total }) => total));

const odds = (share: number) => share / (1 - share);

/** The least-squares line through the shares, with the Cochran–Armitage statistic of its slope. */
function fitLine(points: readonly Point[], mean: number): { line: number[]; z: number } {
  const documents = sum(points.map(({ total }) => total));
  const centre = sum(points.map(({ period, total }) => period * total)) / documents;
  const spread = sum(points.map(({ period, total }) => total * (period - centre) ** 2));
  const slope = sum(points.map(({ period, size }) => size * (period - centre))) / spread;
  return {
    line: points.map(({ period }) => mean + slope * (period - centre)),
    z: slope * Math.sqrt(spread / (mean * (1 - mean))),
  };
}

/** Each change from one period to the next that the line does not explain, squared, in binomial variances. */
function squaredJumps(points: readonly Point[], line: readonly number[], mean: number): number[] {
  const residuals = points.map(({ size, total }, at) => size / total - line[at]);
  return points.slice(1).map(({ total }, at) => {
    const variance = mean * (1 - mean) * (1 / total + 1 / points[at].total);
    return (residuals[at + 1] - residuals[at]) ** 2 / variance;
  });
}

/** A hump off the centre tilts the line too, so the two ends must also lie on either side of the mean. */
function trendOf(points: readonly Point[], mean: number, z: number): Movement["trend"] {
  const end = Math.ceil(points.length / 5);
  const [early, late] = [shareOf(points.slice(0, end)), shareOf(points.slice(-end))];
  const climbs = (low: number, high: number) =>
    low < mean && mean < high && odds(high) >= TREND_ODDS * odds(low);
  if (z >= TREND_Z && climbs(early, late)) return "rising";
  return z <= -TREND_Z && climbs(late, early) ? "falling" : "steady";
}

/** The binomial likelihood-ratio statistic G. An excess this great has a chance of at most exp(-G / 2). */
function deviance({ size, total }: Point, share: number): number {
  const term = (count: number, expected: number) => (count > 0 ? count * Math.log(count / expected) : 0);
  return 2 * (term(size, total * share) + term(total - size, total * (1 - share)));
}
