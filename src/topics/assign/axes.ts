import { symmetricEigen } from "../../compute/eigen.ts";
import { columnProducts, multiply } from "../../compute/products.ts";
import { truncatedSvd } from "../../compute/svd.ts";
import { sum } from "../../core/arrays.ts";
import { type Matrix, rowOf, scaleColumns, zeros } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import { columnSums, type SparseMatrix } from "../../core/sparse.ts";

/** With fewer documents, too few words recur together to tell their company from chance. */
const ENOUGH_FOR_COMPANY = 4000;
/** The axes are chosen from this many times as many singular vectors. */
const CANDIDATES = 1.5;
/** Not all of a word's agreement with itself is discounted, or documents of one word would have no axes. */
const DISCOUNT = 0.9;
const NEGLIGIBLE = 1e-6;

/**
 * At most `count` directions in which TF-IDF vectors vary, a column each. Among many short texts, plain LSA gives an
 * axis, and then a topic, to any common word such as "way" or "good", only because the texts that hold it agree on it.
 * So axes are chosen and weighted by what they owe to different words occurring together: the diagonal of the words'
 * Gram matrix is discounted.
 */
export async function topicAxes(weights: SparseMatrix, count: number, run: RunOptions): Promise<Matrix> {
  if (weights.rows <= ENOUGH_FOR_COMPANY) return (await truncatedSvd(weights, count, run)).components;
  const { singularValues, components } = await truncatedSvd(weights, Math.round(CANDIDATES * count), run);
  const { rows: words, cols: size } = components;
  if (size === 0) return components;

  const diagonal = columnSums({ ...weights, values: weights.values.map((value) => value * value) });
  const discounts = zeros(words, size);
  for (let word = 0, at = 0; word < words; word++) {
    for (let axis = 0; axis < size; axis++, at++)
      discounts.data[at] = -DISCOUNT * diagonal[word] * components.data[at];
  }
  const gram = await columnProducts(components, discounts);
  for (const [axis, value] of singularValues.entries()) gram.data[axis * (size + 1)] += value ** 2;

  const { values, vectors: turn } = symmetricEigen(gram, count, NEGLIGIBLE);
  const undiscounted = (axis: number) =>
    sum(singularValues.map((value, row) => (value * rowOf(turn, row)[axis]) ** 2));
  const shares = values.map((value, axis) => Math.sqrt(value / undiscounted(axis)));
  return multiply(components, scaleColumns(turn, shares));
}
