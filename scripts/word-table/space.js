// The linear algebra that turns several sets of word vectors into one. Rows are words, the commonest first.
import { symmetricEigen } from "../../dist/compute/eigen.js";
import { principalAxes, projectCentred } from "../../dist/compute/principal-axes.js";
import { columnProducts, multiply, rowProducts } from "../../dist/compute/products.js";
import { argmax, range, sum } from "../../dist/core/arrays.js";
import {
  addScaled,
  dot,
  normalizeRows,
  pickRows,
  rowOf,
  scaleColumns,
  sliceRows,
  zeros,
} from "../../dist/core/matrix.js";

/** The commonest words choose the axes. */
const COMMON = 30_000;

/** The leading principal components. A `whitening` of 1 gives them equal variance, and 0 leaves them as they are. */
export async function components(vectors, count, whitening) {
  const { mean, axes, variances } = await principalAxes(sliceRows(vectors, 0, COMMON), count, {});
  const scales = variances.map((variance) => variance ** (-whitening / 2));
  return projectCentred(vectors, mean, scaleColumns(axes, scales));
}

/** Some `[matrix, weight]` side by side. */
export function beside(...parts) {
  const joined = zeros(parts[0][0].rows, sum(parts.map(([{ cols }]) => cols)));
  for (let row = 0, at = 0; row < joined.rows; row++) {
    for (const [part, weight] of parts) {
      addScaled(joined.data.subarray(at, at + part.cols), rowOf(part, row), weight);
      at += part.cols;
    }
  }
  return joined;
}

/** In place, moves the weighted mean to zero, and gives common words a length of about 1. */
export function standardize(vectors, weights) {
  const mean = new Float32Array(vectors.cols);
  const total = sum(weights);
  for (const [row, weight] of weights.entries()) addScaled(mean, rowOf(vectors, row), weight / total);
  for (const row of weights.keys()) addScaled(rowOf(vectors, row), mean, -1);
  const { data } = sliceRows(vectors, 0, COMMON);
  return scaleColumns(vectors, Array(vectors.cols).fill(Math.sqrt(COMMON / dot(data, data))));
}

/** The pairs of rows, one of each matrix, that are each other's nearest. */
export async function mutualNearest(a, b) {
  async function nearest(from, among) {
    const found = [];
    for (let start = 0; start < from.rows; start += 1000) {
      const products = await rowProducts(sliceRows(from, start, Math.min(from.rows, start + 1000)), among);
      found.push(...range(products.rows).map((row) => argmax(rowOf(products, row))));
    }
    return found;
  }
  const [inB, inA] = [await nearest(a, b), await nearest(b, a)];
  return [...inB.entries()].filter(([row, other]) => inA[other] === row);
}

/** Turns `a` so that the pairs' rows come nearest those of `b`, and no angle within it changes (Schönemann, 1966). */
export async function turnedTowards(a, b, pairs) {
  const paired = (vectors, side) =>
    normalizeRows(
      pickRows(
        vectors,
        pairs.map((pair) => pair[side]),
      ),
    );
  const cross = await columnProducts(paired(a, 0), paired(b, 1));
  const { values, vectors } = symmetricEigen(await columnProducts(cross, cross), cross.cols, 0);
  const left = scaleColumns(
    await multiply(cross, vectors),
    values.map((value) => value ** -0.5),
  );
  return multiply(a, await rowProducts(left, vectors));
}
