/** Puts codes on one scale with each other, and with the topics that wenmai found. */
import { range, sum } from "../../core/arrays.ts";
import type { Matrix } from "../../core/matrix.ts";
import { valuesOf } from "../../core/vectors.ts";
import { affinitiesOf, SHARPNESS, tablesOf } from "../assign/affinity.ts";
import type { Evidence } from "../assign/evidence.ts";
import type { Examples } from "./anchors.ts";
import type { Sums } from "./sums.ts";

/** How common a code is counts by its coded texts and this many more, so that a handful say little. */
const PRIOR_EXAMPLES = 5;

export function rowsWithEvidence({ vectors, words }: Evidence): number[] {
  const hasWords = (row: number) => words !== undefined && valuesOf(words, row).length > 0;
  return range(vectors.rows).filter((row) => hasWords(row) || valuesOf(vectors, row).some(Boolean));
}

/**
 * Affinities from which the average text's has been taken, since a code of common words is close to everything. A code
 * that the user gave often is likelier. The biases do the same for the scorer, and leave the rivals as they are.
 */
export async function relativeAffinities(
  evidence: Evidence,
  sums: Sums,
  examples: Examples,
  rivals: readonly number[],
) {
  const affinities = await affinitiesOf(
    evidence,
    new Int32Array(evidence.vectors.rows).fill(-1),
    tablesOf(sums),
  );
  const means = columnMeans(affinities);
  const level = sum(rivals.map((rival) => means[rival])) / (rivals.length || 1);
  const usual = sum([...examples.values()]) / examples.size + PRIOR_EXAMPLES;
  const biases = means.map((mean, at) => {
    const count = examples.get(at);
    return count === undefined ? 0 : level - mean + Math.log((count + PRIOR_EXAMPLES) / usual) / SHARPNESS;
  });
  const { cols, data } = affinities;
  for (let at = 0; at < data.length; ) for (let col = 0; col < cols; col++) data[at++] += biases[col] - level;
  return { affinities, biases };
}

/** A text that has no word has no affinities. */
function columnMeans({ rows, cols, data }: Matrix): number[] {
  const means = new Float64Array(cols);
  for (let at = 0; at < data.length; )
    for (let col = 0; col < cols; col++) means[col] += (data[at++] || 0) / rows;
  return [...means];
}
