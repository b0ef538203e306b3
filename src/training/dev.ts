import { rowProducts } from "../compute/products.ts";
import { range, sum } from "../core/arrays.ts";
import { dot, type Matrix, rowOf, sliceRows } from "../core/matrix.ts";
import { OptionError } from "../core/options.ts";
import { type NoteListener, notify } from "../core/run.ts";
import type { TextPair } from "./options.ts";

const FEWEST_PAIRS = 5;
/** A text's partner is ranked among this many, so that time grows in step with the pairs. */
const RIVALS = 1000;

export interface DevSet {
  /** Every first text, then every second. */
  readonly texts: readonly string[];
  /** From their unit vectors: Spearman's correlation with the pairs' scores, or without those the mean reciprocal rank. */
  score(vectors: Matrix): Promise<number>;
}

export function devSet(given: readonly TextPair[], onNote?: NoteListener): DevSet {
  const isScored = given.some(({ score }) => score !== undefined);
  const pairs = given.filter(({ a, b, score }) => a.trim() && b.trim() && (score !== undefined || !isScored));
  if (pairs.length < FEWEST_PAIRS)
    throw new OptionError("dev", "training.fewDevPairs", { least: FEWEST_PAIRS });
  if (pairs.length < given.length)
    notify({ onNote }, "training.blankDevPairs", { count: given.length - pairs.length });
  const scores = pairs.flatMap(({ score }) => score ?? []);
  if (new Set(scores).size === 1) throw new OptionError("dev", "training.sameDevScores");
  return {
    texts: [...pairs.map(({ a }) => a), ...pairs.map(({ b }) => b)],
    async score(vectors) {
      const [first, second] = [0, pairs.length].map((start) =>
        sliceRows(vectors, start, start + pairs.length),
      );
      if (!isScored) return reciprocalRank(first, second);
      return spearman(
        range(pairs.length).map((row) => dot(rowOf(first, row), rowOf(second, row))),
        scores,
      );
    },
  };
}

export function spearman(first: readonly number[], second: readonly number[]): number {
  const [a, b] = [centredRanks(first), centredRanks(second)];
  return dot(a, b) / (Math.sqrt(dot(a, a) * dot(b, b)) || 1);
}

/** Ties share their mean. */
function centredRanks(values: readonly number[]): Float32Array {
  const sorted = values.toSorted((a, b) => a - b).map((value, rank) => [value, rank] as const);
  const [highest, lowest] = [new Map(sorted), new Map(sorted.toReversed())];
  return Float32Array.from(
    values,
    (value) => ((lowest.get(value) ?? 0) + (highest.get(value) ?? 0) + 1 - values.length) / 2,
  );
}

/** A tie counts against the partner, so that a collapsed model scores worst. */
async function reciprocalRank(queries: Matrix, partners: Matrix): Promise<number> {
  const reciprocals: number[] = [];
  for (let start = 0; start < queries.rows; start += RIVALS) {
    const block = (matrix: Matrix) => sliceRows(matrix, start, Math.min(matrix.rows, start + RIVALS));
    const cosines = await rowProducts(block(queries), block(partners));
    for (const row of range(cosines.rows)) {
      const own = rowOf(cosines, row);
      reciprocals.push(1 / own.filter((cosine) => cosine >= own[row]).length);
    }
  }
  return sum(reciprocals) / reciprocals.length;
}
