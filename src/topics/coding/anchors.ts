/** What holds a code to its meaning: its own words, and the texts that the user gave it. */
import { range, sum } from "../../core/arrays.ts";
import type { RunOptions } from "../../core/run.ts";
import { type Basis, codeEvidenceOf, evidenceOf } from "../derived.ts";
import { addText, lengthsOf, massesOf, mixInto, noSums, type Sums } from "./sums.ts";

/** The profiles that are codes, each with the number of texts that the user gave it. */
export type Examples = ReadonlyMap<number, number>;

/** A code's own words count as this many coded texts. */
const NAME_WEIGHT = 4;
/** In a topic that wenmai found, a text that the user placed counts as this many others. */
const CORRECTION_WEIGHT = 5;
/** Up to this many coded texts, a code's followers together have as much say as its anchors. Past it they have less. */
const FEW_EXAMPLES = 10;

/** Sums that hold what each code says of itself. */
export async function namesOf(basis: Basis, owners: readonly number[], run: RunOptions): Promise<Sums> {
  const sums = noSums(await evidenceOf(basis, run), owners.length);
  const names = basis.model.codebook && (await codeEvidenceOf(basis, run));
  for (let code = 0; names && code < names.vectors.rows; code++)
    if (owners[code] >= 0) addText(sums, names, code, code, NAME_WEIGHT);
  return sums;
}

/**
 * Adds the anchors to the followers' sums, with the weight that keeps a code from drifting. Each code's words then get
 * the average topic's total weight, or a small code would lose to a large one whatever a text says.
 */
export function addAnchors(sums: Sums, anchors: Sums, examples: Examples): void {
  const [lengths, anchorLengths] = [lengthsOf(sums), lengthsOf(anchors)];
  const [masses, anchorMasses] = [massesOf(sums), massesOf(anchors)];
  const boosts = range(lengths.length).map((at) => {
    const count = examples.get(at);
    if (count === undefined) return CORRECTION_WEIGHT;
    return Math.max(1, (Math.max(1, count / FEW_EXAMPLES) * lengths[at]) / (anchorLengths[at] || Infinity));
  });
  const totals = masses.map((mass, at) => mass + boosts[at] * anchorMasses[at]);
  const usual = sum(masses.map((mass, at) => mass + anchorMasses[at])) / totals.filter(Boolean).length;
  const scales = totals.map((total, at) => (examples.has(at) && total > 0 ? usual / total : 1));
  mixInto(
    sums,
    scales,
    anchors,
    boosts.map((boost, at) => boost * scales[at]),
  );
}
