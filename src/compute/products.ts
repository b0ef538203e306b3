import { lazy } from "../core/lazy.ts";
import { type Matrix, zeros } from "../core/matrix.ts";
import type { RunOptions } from "../core/run.ts";
import { share } from "../core/shared.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import { isSparse, sumsByLabel, unitRows, type Vectors } from "../core/vectors.ts";
import { TensorGraph } from "./graph.ts";
import { balancedRanges, type Range, Team } from "./parallel.ts";

function denseProduct(transA: number, transB: number): (a: Matrix, b: Matrix) => Promise<Matrix> {
  const gemm = lazy(async () => {
    const { compile } = await import("./onnx.ts");
    const graph = new TensorGraph();
    return compile(graph, graph.apply("Gemm", [graph.input("a"), graph.input("b")], { transA, transB }));
  });
  const tensorOf = ({ rows, cols, data }: Matrix) => ({ shape: [rows, cols], data });
  return async (a, b) => {
    const { shape, data } = await (await gemm()).run({ a: tensorOf(a), b: tensorOf(b) });
    return { rows: shape[0], cols: shape[1], data };
  };
}

/** A·B */
export const multiply = denseProduct(0, 0);
/** A·Bᵀ: every row of A against every row of B. */
export const rowProducts = denseProduct(0, 1);
/** Aᵀ·B: every column of A against every column of B. */
export const columnProducts = denseProduct(1, 0);

interface SparseProductTask extends Range {
  readonly sparse: SparseMatrix;
  readonly dense: Matrix;
  readonly product: Matrix;
}

/** The rows of the dense matrix that this many entries pick stay in the cache while their columns are swept. */
const ENTRIES_AT_A_TIME = 32;

/** Writes some rows of sparse·dense. */
export function multiplySparseRows(task: SparseProductTask): void {
  const { sparse, product, start, end } = task;
  product.data.fill(0, start * product.cols, end * product.cols);
  for (let row = start; row < end; row++) {
    const last = sparse.offsets[row + 1];
    for (let first = sparse.offsets[row]; first < last; first += ENTRIES_AT_A_TIME) {
      addEntries(task, row, first, Math.min(last, first + ENTRIES_AT_A_TIME));
    }
  }
}

/** Eight columns at a time, so that the sums stay in registers. */
function addEntries(
  { sparse, dense, product }: SparseProductTask,
  row: number,
  first: number,
  last: number,
): void {
  const { columns, values } = sparse;
  const { cols, data } = dense;
  const out = product.data;
  let col = 0;
  for (; col + 8 <= cols; col += 8) {
    let s0 = 0;
    let s1 = 0;
    let s2 = 0;
    let s3 = 0;
    let s4 = 0;
    let s5 = 0;
    let s6 = 0;
    let s7 = 0;
    for (let at = first; at < last; at++) {
      const value = values[at];
      const from = columns[at] * cols + col;
      s0 += value * data[from];
      s1 += value * data[from + 1];
      s2 += value * data[from + 2];
      s3 += value * data[from + 3];
      s4 += value * data[from + 4];
      s5 += value * data[from + 5];
      s6 += value * data[from + 6];
      s7 += value * data[from + 7];
    }
    const to = row * cols + col;
    out[to] += s0;
    out[to + 1] += s1;
    out[to + 2] += s2;
    out[to + 3] += s3;
    out[to + 4] += s4;
    out[to + 5] += s5;
    out[to + 6] += s6;
    out[to + 7] += s7;
  }
  for (; col < cols; col++) {
    let sum = 0;
    for (let at = first; at < last; at++) sum += values[at] * data[columns[at] * cols + col];
    out[row * cols + col] += sum;
  }
}

const sparseProduct = { module: import.meta.url, run: multiplySparseRows };
const MULTIPLICATIONS_PER_MS = 1e6;

/** sparse·dense, on all cores. Pass `product` to reuse a shared matrix of the right shape. */
export async function multiplySparse(
  sparse: SparseMatrix,
  dense: Matrix,
  run: RunOptions,
  product = zeros(sparse.rows, dense.cols),
): Promise<Matrix> {
  // Products come in series, so threads woken for the first serve the rest.
  const team = new Team(run, (10 * sparse.values.length * dense.cols) / MULTIPLICATIONS_PER_MS);
  const operands = { sparse, dense: { ...dense, data: share(dense.data) }, product };
  const parts = balancedRanges(sparse.offsets, team.size === 1 ? 1 : 4 * team.size);
  await team.map(
    sparseProduct,
    parts.map((part) => ({ ...operands, ...part })),
  );
  return product;
}

/** vectors·dense, whichever kind the vectors are. */
export function multiplyVectors(vectors: Vectors, dense: Matrix, run: RunOptions): Promise<Matrix> {
  return isSparse(vectors) ? multiplySparse(vectors, dense, run) : multiply(vectors, dense);
}

/** The product of each vector with the sum of some others. */
export async function productsWithSum(
  vectors: Vectors,
  others: Vectors,
  run: RunOptions,
): Promise<Float32Array> {
  const total = sumsByLabel(others, new Int32Array(others.rows), zeros(others.cols, 1));
  return (await multiplyVectors(vectors, total, run)).data;
}

/** The cosine of each vector with a single other. */
export function cosinesTo(vectors: Vectors, other: Vectors, run: RunOptions): Promise<Float32Array> {
  return productsWithSum(unitRows(vectors), unitRows(other), run);
}
