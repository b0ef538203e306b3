import { range, sum } from "../../../core/arrays.ts";

/** In each period, `sizes` of a group's `totals` documents are the topic's. */
export interface Series {
  readonly sizes: readonly number[];
  readonly totals: readonly number[];
}

/** A topic in a period, over all groups. */
export interface Point {
  readonly period: number;
  readonly size: number;
  readonly total: number;
  /** The share that it would have if it kept its usual share of each group. */
  readonly usual: number;
  /** The share on a straight line with one slope for all groups. */
  readonly line: number;
  /** The binomial variance of its share. */
  readonly variance: number;
}

/**
 * The periods that can say something of a topic, and the slope's statistic: Cochran and Armitage's, summed over the
 * groups as by Mantel (1963), so that a group which starts late makes no trend.
 */
export function fitLine(groups: readonly Series[]): { points: Point[]; z: number } {
  const sums = range(groups[0].totals.length).map((period) => {
    return { period, size: 0, total: 0, usual: 0, variance: 0, lever: 0 };
  });
  let [score, information] = [0, 0];
  for (const { sizes, totals } of groups) {
    const documents = sum(totals);
    if (documents === 0) continue;
    const share = sum(sizes) / documents;
    const centre = sum(totals.map((total, period) => total * period)) / documents;
    for (const point of sums) {
      const [size, total, offset] = [sizes[point.period], totals[point.period], point.period - centre];
      const variance = total * share * (1 - share);
      point.size += size;
      point.total += total;
      point.usual += total * share;
      point.variance += variance;
      point.lever += variance * offset;
      score += size * offset * Math.sign(variance);
      information += variance * offset ** 2;
    }
  }
  if (information < 1e-9) return { points: [], z: 0 };
  const points = sums
    .filter(({ variance }) => variance > 0)
    .map(({ period, size, total, usual, variance, lever }) => {
      const line = (usual + (lever * score) / information) / total;
      return { period, size, total, usual: usual / total, line, variance: variance / total ** 2 };
    });
  return { points, z: score / Math.sqrt(information) };
}

/** Some periods as one. */
export function pool(points: readonly Point[]): Pick<Point, "size" | "total" | "usual"> {
  const total = sum(points.map((point) => point.total));
  const usual = sum(points.map((point) => point.usual * point.total)) / total;
  return { size: sum(points.map((point) => point.size)), total, usual };
}

export const odds = (share: number) => share / (1 - share);

/** The topic's odds in some periods, as a multiple of its usual odds there. */
export function liftOf(points: readonly Point[]): number {
  const { size, total, usual } = pool(points);
  return odds(size / total) / odds(usual);
}

/** The binomial likelihood-ratio statistic G. An excess this great has a chance of at most exp(-G / 2). */
export function deviance({ size, total }: Pick<Point, "size" | "total">, share: number): number {
  const term = (count: number, expected: number) => (count > 0 ? count * Math.log(count / expected) : 0);
  return 2 * (term(size, total * share) + term(total - size, total * (1 - share)));
}

/** The median of χ² with one degree of freedom. */
const MEDIAN_SQUARE = 0.455;

/**
 * How many times more the shares jump from period to period than a binomial's would, since documents come in clumps,
 * such as the paragraphs of a speech. The median is blind to the few jumps that a burst itself makes.
 */
export function noiseOf(points: readonly Point[], around: "line" | "usual") {
  const residuals = points.map((point) => point.size / point.total - point[around]);
  const jumps = points
    .slice(1)
    .map(({ variance }, at) => (residuals[at + 1] - residuals[at]) ** 2 / (variance + points[at].variance))
    .sort((a, b) => a - b);
  return {
    mean: Math.max(1, sum(jumps) / jumps.length || 0),
    median: Math.max(1, jumps[(jumps.length - 1) >> 1] / MEDIAN_SQUARE || 0),
  };
}
