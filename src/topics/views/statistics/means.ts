import type { Members } from "./counts.ts";
import { beyondChance, type Difference } from "./differences.ts";
import { student95, studentTail } from "./distributions.ts";

/** A measure over some documents. Those without a value are left out. */
export interface Measure {
  readonly count: number;
  readonly sum: number;
  /** Null without any value. */
  readonly mean: number | null;
  /** The ends of the mean's 95% interval, by Student's t. Null with fewer than two values. */
  readonly low: number | null;
  readonly high: number | null;
}

/** A measure over some documents, set against all the others. */
export interface ComparedMeasure extends Measure {
  /** The overall mean, less what it would be without these documents. */
  readonly pull: number;
  readonly difference: Difference;
}

/** By the name of the column. */
export type Measures = Readonly<Record<string, ComparedMeasure>>;

export const MEASURE_PARTS = ["count", "sum", "mean", "low", "high", "pull", "difference"] as const;

/** A number for each document, or NaN. */
type Values = ArrayLike<number>;

interface Moments {
  readonly count: number;
  readonly sum: number;
  readonly mean: number;
  /** The sum of the squared distances from the mean. */
  readonly squares: number;
}

export const measureOf = (values: Values, rows: readonly number[]) => withInterval(momentsOf(values, rows));

/** Measures each of some sets of documents, which are all among `rows`. */
export function compareMeans(values: Values, rows: readonly number[], sets: Members): ComparedMeasure[] {
  const all = momentsOf(values, rows);
  const pairs = sets.map((set) => momentsOf(values, set)).map((own) => ({ own, rest: without(all, own) }));
  const differences = beyondChance(
    pairs.map(({ own, rest }) => ({ gap: own.mean - rest.mean, chance: meansTest(own, rest) })),
  );
  return pairs.map(({ own, rest }, at) => ({
    ...withInterval(own),
    pull: own.count > 0 && rest.count > 0 ? all.mean - rest.mean : 0,
    difference: differences[at],
  }));
}

function momentsOf(values: Values, rows: readonly number[]): Moments {
  let [count, sum, squares] = [0, 0, 0];
  for (const row of rows) {
    if (Number.isNaN(values[row])) continue;
    count++;
    sum += values[row];
  }
  const mean = sum / count;
  for (const row of rows) squares += (values[row] - mean) ** 2 || 0;
  return { count, sum, mean, squares };
}

function without(all: Moments, part: Moments): Moments {
  const [count, sum] = [all.count - part.count, all.sum - part.sum];
  const between = ((part.mean - sum / count) ** 2 * part.count * count) / all.count;
  return { count, sum, mean: sum / count, squares: Math.max(0, all.squares - part.squares - between) };
}

const varianceOfMean = ({ count, squares }: Moments) => squares / (count - 1) / count;

function withInterval(moments: Moments): Measure {
  const { count, sum, mean } = moments;
  if (count < 2) return { count, sum, mean: count > 0 ? mean : null, low: null, high: null };
  const margin = student95(count - 1) * Math.sqrt(varianceOfMean(moments));
  return { count, sum, mean, low: mean - margin, high: mean + margin };
}

/**
 * The less sure of two t-tests. Welch's alone is certain of three equal ratings, which have no variance, and
 * Student's alone is fooled by one post with a million likes.
 */
function meansTest(a: Moments, b: Moments): number {
  const gap = a.mean - b.mean;
  if (a.count < 2 || b.count < 2) return Number.NaN;
  // Equal values, such as 0.1, can sum to means that differ in the last digit.
  if (Math.abs(gap) <= 1e-9 * Math.abs(a.mean)) return 1;
  const [first, second] = [varianceOfMean(a), varianceOfMean(b)];
  if (first + second === 0) return 0;
  const welchFreedom = (first + second) ** 2 / (first ** 2 / (a.count - 1) + second ** 2 / (b.count - 1));
  const freedom = a.count + b.count - 2;
  const pooled = ((a.squares + b.squares) / freedom) * (1 / a.count + 1 / b.count);
  return Math.max(
    studentTail(gap / Math.sqrt(first + second), welchFreedom),
    studentTail(gap / Math.sqrt(pooled), freedom),
  );
}
