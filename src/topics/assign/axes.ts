import { truncatedSvd } from "../../compute/svd.ts";
import { type Matrix, scaleColumns } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import type { SparseMatrix } from "../../core/sparse.ts";

const MOST_AXES = 64;

/**
 * LSA's axes, a column each. They fade out towards the last: where the spectrum is cut is chance, and an axis that
 * counted in full until it was cut would let a few rows more or less change the topics.
 */
export async function topicAxes(weights: SparseMatrix, run: RunOptions): Promise<Matrix> {
  // Without some loss of detail LSA would not tie related words together.
  const count = Math.min(MOST_AXES, Math.ceil(2 * Math.sqrt(weights.rows)));
  const { singularValues, components } = await truncatedSvd(weights, count + 1, run);
  // An axis that is no weaker than the first is kept, though the next is as strong.
  const cut = Math.min(singularValues[count] ?? 0, 0.9 * singularValues[0]);
  return scaleColumns(
    components,
    singularValues.map((value) => Math.sqrt(Math.max(0, 1 - (cut / value) ** 2))),
  );
}
