import { lazy } from "../core/lazy.ts";
import { type Matrix, zeros } from "../core/matrix.ts";
import type { RunOptions } from "../core/run.ts";
import { share } from "../core/shared.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import { isSparse, sumsByLabel, unitRows, type Vectors } from "../core/vectors.ts";
import { TensorGraph } from "./graph.ts";
import { balancedRanges, TaskGroup } from "./parallel.ts";
import { multiplySparseRows } from "./sparse-product.ts";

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

export { multiplySparseRows };

const sparseProduct = { module: import.meta.url, run: multiplySparseRows };
const MULTIPLICATIONS_PER_MS = 4e6;
/** Each thread copies the dense matrix. Past two threads, the copies together stay below this. */
const COPIED_FLOATS = 100_000_000;

/** sparse·dense, on all cores. Pass `product` to reuse a shared matrix of the right shape. */
export async function multiplySparse(
  sparse: SparseMatrix,
  dense: Matrix,
  run: RunOptions,
  product = zeros(sparse.rows, dense.cols),
): Promise<Matrix> {
  // Products come in series, so threads woken for the first serve the rest.
  const group = new TaskGroup(run, (10 * sparse.values.length * dense.cols) / MULTIPLICATIONS_PER_MS);
  const operands = { sparse, dense: group.size > 1 ? { ...dense, data: share(dense.data) } : dense, product };
  const parts = balancedRanges(
    sparse.offsets,
    Math.min(group.size, Math.max(2, Math.floor(COPIED_FLOATS / dense.data.length))),
  );
  await group.map(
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
