/** Profiles as weighted sums of texts. */
import { sum } from "../../core/arrays.ts";
import { type Matrix, rowOf, zeros } from "../../core/matrix.ts";
import { addToColumn, valuesOf } from "../../core/vectors.ts";
import { squaredColumnLengths } from "../assign/affinity.ts";
import { type Evidence, LANGUAGES } from "../assign/evidence.ts";
import type { Profiles } from "../assign/scorer.ts";

export type Sums = Pick<Profiles, "centres" | "weights" | "masses">;

export function noSums({ vectors, words, languages }: Evidence, profiles: number): Sums {
  return {
    centres: zeros(vectors.cols, profiles),
    weights: words && zeros(words.cols, profiles),
    masses: languages && zeros(LANGUAGES, profiles),
  };
}

export function addText(
  sums: Sums,
  { vectors, words, languages }: Evidence,
  row: number,
  profile: number,
  weight: number,
): void {
  addToColumn(vectors, row, weight, sums.centres, profile);
  if (words && sums.weights) addToColumn(words, row, weight, sums.weights, profile);
  if (words && languages && sums.masses && profile >= 0)
    rowOf(sums.masses, languages[row])[profile] += weight * sum(valuesOf(words, row));
}

/** How long each profile's sum is. */
export function lengthsOf({ centres, weights }: Sums): number[] {
  return Array.from(squaredColumnLengths(centres.rows > 0 || !weights ? centres : weights), Math.sqrt);
}

/** The total weight of each profile's words. */
export function massesOf({ weights, centres: { cols } }: Sums): number[] {
  const masses = new Float64Array(cols);
  for (let at = 0, data = weights?.data ?? []; at < data.length; )
    for (let col = 0; col < cols; col++) masses[col] += data[at++];
  return [...masses];
}

/** Multiplies each profile of `sums` by its factor, and adds a multiple of the same profile of `other`. */
export function mixInto(
  sums: Sums,
  factors: readonly number[],
  other: Sums,
  otherFactors: readonly number[],
): void {
  const mix = ({ data, cols }: Matrix, added: Matrix) => {
    for (let at = 0; at < data.length; )
      for (let col = 0; col < cols; col++, at++)
        data[at] = factors[col] * data[at] + otherFactors[col] * added.data[at];
  };
  mix(sums.centres, other.centres);
  if (sums.weights && other.weights) mix(sums.weights, other.weights);
  if (sums.masses && other.masses) mix(sums.masses, other.masses);
}
