/**
 * Approximate neighbours by an inverted file (Sivic and Zisserman, 2003): vectors are grouped into cells, and each is
 * compared with its own cell and those whose centres are near enough. All the work is in dense products. How near is
 * enough depends on the data, so it is measured on a few vectors whose exact neighbours are worked out first.
 */
import { type Range, rangesOf, type TaskGroup } from "../compute/parallel.ts";
import { rowProducts } from "../compute/products.ts";
import { argmax, groupsOf } from "../core/arrays.ts";
import { IntList } from "../core/int-list.ts";
import { addScaled, type Matrix, normalizeRows, pickRows, rowOf, sliceRows, zeros } from "../core/matrix.ts";
import { sampleOf } from "../core/random.ts";
import type { RunOptions } from "../core/run.ts";
import { floorOf, insert, type Neighbours, noNeighbours, STAGE } from "./neighbour-list.ts";

const RECALL = 0.97;
const WITNESSES = 1000;
/** Exact search multiplies each pair once for both rows, so it is faster than looking at more than this share. */
const WORTHWHILE_SHARE = 0.35;
const TRAINING = { rowsPerCell: 24, rounds: 4 };
/** Rows in a task. It is fixed, so that no product depends on the number of threads. */
const BLOCK = 8192;
const TILE = 384;

interface Index {
  /** Ordered by cell. The search knows vectors by their places here. */
  readonly vectors: Matrix;
  readonly centres: Matrix;
  readonly cells: readonly Range[];
}

/** Finds about 97% of the true neighbours; or nothing, if these vectors have no structure that would save time. */
export async function searchCells(
  all: Matrix,
  k: number,
  group: TaskGroup,
  run: RunOptions,
): Promise<Neighbours | undefined> {
  const { index, order } = await buildIndex(all, group, run.seed ?? 0);
  const found = noNeighbours(all.rows, k);
  const blocks = rangesOf(all.rows, BLOCK);
  const search = (reach?: number, onDone?: (done: number) => void) =>
    group.map(
      { module: import.meta.url, run: searchBlock },
      blocks.map((block) => ({ ...index, ...block, found, reach })),
      onDone,
    );

  await search();
  const { reach, share } = await measureReach(index, found, group, run.seed ?? 0);
  if (share > WORTHWHILE_SHARE) return undefined;
  await search(reach, (done) => run.onProgress?.({ stage: STAGE, done, total: blocks.length }));

  const neighbours = noNeighbours(all.rows, k);
  for (const [place, row] of order.entries()) {
    for (let at = 0; at < k; at++) {
      neighbours.indices[row * k + at] = order[found.indices[place * k + at]];
      neighbours.similarities[row * k + at] = found.similarities[place * k + at];
    }
  }
  return neighbours;
}

/** Cells from a few rounds of spherical k-means on a sample. */
async function buildIndex(
  all: Matrix,
  group: TaskGroup,
  seed: number,
): Promise<{ index: Index; order: number[] }> {
  async function groupsAround(centres: Matrix, points: Matrix): Promise<number[][]> {
    const tasks = rangesOf(points.rows, BLOCK).map(({ start, end }) => ({
      centres,
      points: sliceRows(points, start, end),
    }));
    const labels = await group.map({ module: import.meta.url, run: nearestCentres }, tasks);
    return groupsOf(labels.flat()).filter((members) => members.length > 0);
  }
  function centresOf(groups: readonly number[][], points: Matrix): Matrix {
    const sums = zeros(groups.length, points.cols);
    for (const [cell, members] of groups.entries())
      for (const row of members) addScaled(rowOf(sums, cell), rowOf(points, row), 1);
    return normalizeRows(sums);
  }

  const count = Math.round(2 * Math.sqrt(all.rows));
  const sample = pickRows(all, sampleOf(all.rows, TRAINING.rowsPerCell * count, seed), zeros);
  let centres = pickRows(sample, sampleOf(sample.rows, count, seed), zeros);
  for (let round = 0; round < TRAINING.rounds; round++)
    centres = centresOf(await groupsAround(centres, sample), sample);

  const groups = await groupsAround(centres, all);
  let filled = 0;
  const cells = groups.map(({ length }) => {
    filled += length;
    return { start: filled - length, end: filled };
  });
  const order = groups.flat();
  return { index: { vectors: pickRows(all, order, zeros), centres: centresOf(groups, all), cells }, order };
}

export async function nearestCentres({
  centres,
  points,
}: {
  centres: Matrix;
  points: Matrix;
}): Promise<number[]> {
  const labels: number[] = [];
  for (const { start, end } of rangesOf(points.rows, TILE)) {
    const cosines = await rowProducts(sliceRows(points, start, end), centres);
    for (let row = 0; row < cosines.rows; row++) labels.push(argmax(rowOf(cosines, row)));
  }
  return labels;
}

/**
 * Without `reach`, compares some rows with their own cells. With it, compares them with each other cell whose centre
 * falls short of their worst neighbour so far by no more than that: few cells where vectors crowd, many where not.
 */
export async function searchBlock(
  task: Index & Range & { found: Neighbours; reach?: number },
): Promise<void> {
  const { vectors, centres, cells, found, reach, start, end } = task;
  const visitors = cells.map(() => new IntList());
  if (reach === undefined) {
    for (const [cell, own] of cells.entries())
      for (let row = Math.max(start, own.start); row < Math.min(end, own.end); row++)
        visitors[cell].push(row);
  } else {
    for (let first = start; first < end; first += TILE) {
      const { rows, cols, data } = await rowProducts(
        sliceRows(vectors, first, Math.min(end, first + TILE)),
        centres,
      );
      for (let row = first, at = 0; row < first + rows; row++) {
        const least = floorOf(found, row) - reach;
        for (let cell = 0; cell < cols; cell++, at++)
          if (data[at] >= least && (row < cells[cell].start || row >= cells[cell].end))
            visitors[cell].push(row);
      }
    }
  }
  for (const [cell, rows] of visitors.entries()) await visit(vectors, rows.view(), cells[cell], found);
}

/** Offers the vectors of a range to some rows, whose lists are `lists` of `found`: their own, by default. */
async function visit(vectors: Matrix, rows: Int32Array, others: Range, found: Neighbours, lists = rows) {
  for (let first = 0; first < rows.length; first += TILE) {
    const some = rows.subarray(first, first + TILE);
    const picked = pickRows(vectors, some);
    for (let start = others.start; start < others.end; start += 2 * TILE) {
      const products = await rowProducts(
        picked,
        sliceRows(vectors, start, Math.min(others.end, start + 2 * TILE)),
      );
      offer(found, lists.subarray(first), some, products, start);
    }
  }
}

function offer(
  found: Neighbours,
  lists: Int32Array,
  rows: Int32Array,
  { cols, data }: Matrix,
  firstCol: number,
) {
  for (let i = 0; i < rows.length; i++) {
    let floor = floorOf(found, lists[i]);
    for (let col = 0, at = i * cols; col < cols; col++, at++) {
      if (data[at] > floor && firstCol + col !== rows[i])
        floor = insert(found, lists[i], firstCol + col, data[at]);
    }
  }
}

export async function searchExactly({ vectors, rows, k }: { vectors: Matrix; rows: number[]; k: number }) {
  const found = noNeighbours(rows.length, k);
  await visit(
    vectors,
    Int32Array.from(rows),
    { start: 0, end: vectors.rows },
    found,
    Int32Array.from(rows.keys()),
  );
  return found.indices;
}

/** The least reach that finds enough of a sample's true neighbours, and the share of all vectors that it visits. */
async function measureReach(
  { vectors, centres, cells }: Index,
  found: Neighbours,
  group: TaskGroup,
  seed: number,
) {
  const { k } = found;
  const witnesses = sampleOf(vectors.rows, WITNESSES, seed + 1);
  const tasks = rangesOf(witnesses.length, 125).map(({ start, end }) => ({
    vectors,
    k,
    rows: witnesses.slice(start, end),
  }));
  const exact = (await group.map({ module: import.meta.url, run: searchExactly }, tasks)).flatMap((part) => [
    ...part,
  ]);
  const cosines = await rowProducts(pickRows(vectors, witnesses), centres);
  const cellOf = new Int32Array(vectors.rows);
  for (const [cell, { start, end }] of cells.entries()) cellOf.fill(cell, start, end);

  const gap = (witness: number, cell: number) =>
    cell === cellOf[witnesses[witness]]
      ? -Infinity
      : floorOf(found, witnesses[witness]) - cosines.data[witness * cells.length + cell];
  const gaps = Float32Array.from(exact, (place, at) => gap(Math.floor(at / k), cellOf[place])).sort();
  // A finite reach still fills a list that the row's own cell left short.
  const reach = Math.max(-2, gaps[Math.floor(RECALL * gaps.length)]);
  let visited = 0;
  for (const witness of witnesses.keys())
    for (const [cell, { start, end }] of cells.entries())
      if (gap(witness, cell) <= reach) visited += end - start;
  return { reach, share: visited / witnesses.length / vectors.rows };
}
