import { availableParallelism } from "node:os";
import { type Range, rangesOf, TaskGroup } from "../compute/parallel.ts";
import { ThreadPool } from "../compute/pools.ts";
import { rowProducts } from "../compute/products.ts";
import { range, sum } from "../core/arrays.ts";
import { type Matrix, sliceRows } from "../core/matrix.ts";
import type { RunOptions } from "../core/run.ts";
import { share } from "../core/shared.ts";
import { columnCounts, type SparseMatrix, transpose } from "../core/sparse.ts";
import { isSparse, type Vectors } from "../core/vectors.ts";
import { searchCells } from "./cell-search.ts";
import { floorOf, insert, type Neighbours, noNeighbours, STAGE } from "./neighbour-list.ts";

export type { Neighbours };

/** A block of products of this side fits in a core's second-level cache while it is scanned. */
const BLOCK = 384;
/** Below this many rows, comparing all pairs is about as fast as building cells. */
const APPROXIMATE_FROM = 25_000;
/** The main thread's large nursery lets spent products pile up into full collections, so a long search leaves it out. */
const OFF_CALLER_MS = 2400;

/** Neighbours among vectors of unit length: exact, unless they are dense and many. `k` shrinks to fit the rows. */
export async function findNeighbours(
  vectors: Vectors,
  wanted: number,
  run: RunOptions & { exact?: boolean },
): Promise<Neighbours> {
  const k = Math.max(0, Math.min(wanted, vectors.rows - 1));
  if (k === 0) return noNeighbours(vectors.rows, k);
  if (isSparse(vectors)) return searchSparse(vectors, k, run);
  const shared = { ...vectors, data: share(vectors.data) };
  const estimatedMs = shared.rows ** 2 * (1 + shared.cols / 64) * 8e-7;
  const own =
    estimatedMs >= OFF_CALLER_MS ? new ThreadPool(run.threads ?? availableParallelism(), 0) : undefined;
  const group = new TaskGroup(run, estimatedMs, own);
  const approximate =
    run.exact || shared.rows < APPROXIMATE_FROM ? undefined : await searchCells(shared, k, group, run);
  return approximate ?? searchDense(shared, k, group, run);
}

/**
 * Each pair of blocks is multiplied once and serves the rows of both. Pairs meet in the rounds of a tournament,
 * where no block plays twice: threads never write the same row, and every row sees its candidates in one order.
 */
async function searchDense(
  vectors: Matrix,
  k: number,
  group: TaskGroup,
  run: RunOptions,
): Promise<Neighbours> {
  const found = noNeighbours(vectors.rows, k);
  const blocks = rangesOf(vectors.rows, BLOCK);
  for (let round = 0; round < blocks.length; round++) {
    run.onProgress?.({ stage: STAGE, done: round, total: blocks.length });
    const pairs = blocks.flatMap((block, index): [Range, Range][] => {
      const partner = (round - index + blocks.length) % blocks.length;
      return index <= partner ? [[block, blocks[partner]]] : [];
    });
    await group.map(
      { module: import.meta.url, run: compareBlocks },
      range(group.size).map((lane) => ({
        vectors,
        found,
        pairs: pairs.filter((_, i) => i % group.size === lane),
      })),
    );
  }
  return found;
}

export async function compareBlocks(task: { vectors: Matrix; found: Neighbours; pairs: [Range, Range][] }) {
  const { vectors, found, pairs } = task;
  for (const [a, b] of pairs) {
    const products = await rowProducts(
      sliceRows(vectors, a.start, a.end),
      sliceRows(vectors, b.start, b.end),
    );
    offerBlock(found, products, a.start, b.start);
  }
}

function offerBlock(
  found: Neighbours,
  { rows, cols, data }: Matrix,
  firstRow: number,
  firstCol: number,
): void {
  const colFloors = new Float32Array(cols).map((_, col) => floorOf(found, firstCol + col));
  const isDiagonal = firstRow === firstCol;
  for (let row = 0; row < rows; row++) {
    let rowFloor = isDiagonal ? colFloors[row] : floorOf(found, firstRow + row);
    const base = row * cols;
    for (let col = isDiagonal ? row + 1 : 0; col < cols; col++) {
      const similarity = data[base + col];
      if (similarity > rowFloor) rowFloor = insert(found, firstRow + row, firstCol + col, similarity);
      if (similarity > colFloors[col])
        colFloors[col] = insert(found, firstCol + col, firstRow + row, similarity);
    }
  }
}

/** Sparse rows meet only through the columns that they share, which an inverted index lists. */
async function searchSparse(vectors: SparseMatrix, k: number, run: RunOptions): Promise<Neighbours> {
  const found = noNeighbours(vectors.rows, k);
  const work = vectors.rows ** 2 + sum(Array.from(columnCounts(vectors), (count) => count ** 2));
  const postings = transpose(vectors);
  const tasks = rangesOf(vectors.rows, BLOCK).map((rows) => ({ vectors, postings, found, ...rows }));
  await new TaskGroup(run, work * 1e-6).map(
    { module: import.meta.url, run: compareSparseRows },
    tasks,
    (done) => run.onProgress?.({ stage: STAGE, done, total: tasks.length }),
  );
  return found;
}

export function compareSparseRows(
  task: Range & { vectors: SparseMatrix; postings: SparseMatrix; found: Neighbours },
) {
  const { vectors, found, start, end } = task;
  const { offsets, columns: holders, values } = task.postings;
  const products = new Float32Array(vectors.rows);
  for (let row = start; row < end; row++) {
    products.fill(0);
    for (let at = vectors.offsets[row]; at < vectors.offsets[row + 1]; at++) {
      const weight = vectors.values[at];
      const last = offsets[vectors.columns[at] + 1];
      for (let i = offsets[vectors.columns[at]]; i < last; i++) products[holders[i]] += weight * values[i];
    }
    products[row] = -Infinity;
    let floor = -Infinity;
    for (let other = 0; other < products.length; other++) {
      if (products[other] > floor) floor = insert(found, row, other, products[other]);
    }
  }
}
