import { expect, test } from "vitest";
import { symmetricEigen } from "../../src/compute/eigen.ts";
import { columnProducts, multiply, multiplySparse, rowProducts } from "../../src/compute/products.ts";
import { truncatedSvd } from "../../src/compute/svd.ts";
import { quickLog } from "../../src/core/quick-log.ts";
import { dense, dot, expectClose, randomRows, rowsOf, sparse } from "../support/numbers.ts";

const flip = (rows) => rows[0].map((_, col) => rows.map((row) => row[col]));
const slowProduct = (a, b) => {
  const columns = flip(b);
  return a.map((row) => columns.map((column) => dot(row, column)));
};

test("dense products equal the slow one", async () => {
  const [a, b] = [randomRows(7, 5, 1), randomRows(5, 9, 2)];
  expectClose(rowsOf(await multiply(dense(a), dense(b))), slowProduct(a, b));
  expectClose(rowsOf(await rowProducts(dense(a), dense(flip(b)))), slowProduct(a, b));
  expectClose(rowsOf(await columnProducts(dense(flip(a)), dense(b))), slowProduct(a, b));
});

test.each([1, 8, 21, 150])("a sparse product of width %i equals the slow one", async (width) => {
  const [a, b] = [randomRows(500, 200, 3, 0.3), randomRows(200, width, 4)];
  expectClose(rowsOf(await multiplySparse(sparse(a), dense(b), { threads: 3 })), slowProduct(a, b));
});

test("a sparse product's row is the same alone, where no vector kernel is used, and with a very long row", async () => {
  const [a, b] = [
    [...randomRows(1, 20_000, 1), ...randomRows(3, 20_000, 2, 0.01)],
    dense(randomRows(20_000, 7, 3)),
  ];
  const together = rowsOf(await multiplySparse(sparse(a), b, { threads: 1 }));
  for (const [at, row] of a.entries())
    expect(rowsOf(await multiplySparse(sparse([row]), b, {}))).toEqual([together[at]]);
  expectClose(together, slowProduct(a, rowsOf(b)), 1e-2);
});

test("the SVD of a matrix of low rank stops at that rank and rebuilds it", async () => {
  const rows = slowProduct(randomRows(60, 3, 5), randomRows(3, 40, 6));
  const { singularValues, components } = await truncatedSvd(sparse(rows), 10);
  expect(singularValues).toHaveLength(3);
  expectClose(slowProduct(slowProduct(rows, rowsOf(components)), flip(rowsOf(components))), rows, 1e-4);
  for (const component of flip(rowsOf(components))) {
    expect(Math.max(...component)).toBeGreaterThan(-Math.min(...component));
  }
});

test.each([1, 2, 5, 40])("eigenvectors of size %i rebuild their matrix, repeated values included", (size) => {
  const factor = randomRows(size, Math.ceil(size / 2), size);
  const rows = slowProduct(factor, flip(factor)).map((row, at) => row.with(at, row[at] + 1));
  const { values, vectors } = symmetricEigen({ rows: size, data: Float64Array.from(rows.flat()) }, size, 0);
  expect(values).toEqual(values.toSorted((a, b) => b - a));
  const scaled = rowsOf(vectors).map((row) => row.map((entry, col) => entry * values[col]));
  expectClose(slowProduct(scaled, flip(rowsOf(vectors))), rows, 1e-4);
  const identity = rows.map((row, at) => row.map((_, col) => Number(col === at)));
  expectClose(slowProduct(flip(rowsOf(vectors)), rowsOf(vectors)), identity);
});

test("a diagonal matrix's eigenvalues are its entries, down to those that are negligible", () => {
  const data = Float64Array.of(2, 0, 0, 0, 0, 0, 0, 0, 5);
  expect(symmetricEigen({ rows: 3, data }, 3, 1e-6).values).toEqual([5, 2]);
});

test("the quick logarithm is within 2e-7 of the exact one", () => {
  for (let value = 1e-6; value < 1e9; value *= 1.0137)
    expect(Math.abs(quickLog(value) - Math.log(value))).toBeLessThan(2e-7);
});
