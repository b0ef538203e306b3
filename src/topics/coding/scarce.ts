/** A codebook is written before the texts are read, so some of its codes may hardly occur in them. */
import { type Matrix, rowOf } from "../../core/matrix.ts";
import type { Examples } from "./anchors.ts";

/** By chance a few texts come almost this close to any name. */
export const CLEAR_FIT = 0.3;
/** Abstract names, or names in another language, all fit weakly. Then a fit is clear at this share of the best code's. */
const OF_BEST = 0.4;
/** A code's strength is the affinity that this many texts reach, or this share of them if that is more. */
const WITNESSES = { fewest: 5, share: 0.005 };

/**
 * The codes that have no coded text and that hardly any text fits clearly. Left to gather followers, such a code would
 * take the texts that are nearest by chance, learn their words, and end as a large topic under a false name.
 */
export function scarceCodes(affinities: Matrix, examples: Examples): number[] {
  const { rows } = affinities;
  const witnesses = Math.min(rows, Math.max(WITNESSES.fewest, Math.round(WITNESSES.share * rows)));
  const codes = [...examples.keys()];
  const strengths = codes.map(
    (code) =>
      Float32Array.from({ length: rows }, (_, row) => rowOf(affinities, row)[code] || 0).sort()[
        rows - witnesses
      ],
  );
  const bar = Math.min(CLEAR_FIT, OF_BEST * Math.max(...strengths));
  return codes.filter((code, at) => examples.get(code) === 0 && strengths[at] < bar);
}

/** Lowers the affinities to some codes, so that only the texts that fit them clearly will follow. */
export function holdBack(affinities: Matrix, codes: readonly number[]): void {
  for (let row = 0; row < affinities.rows; row++)
    for (const code of codes) rowOf(affinities, row)[code] -= CLEAR_FIT;
}
