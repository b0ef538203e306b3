import { balancedRanges, type Range, TaskGroup } from "../compute/parallel.ts";
import { type Matrix, zeros } from "../core/matrix.ts";
import { randomSource, scramble } from "../core/random.ts";
import type { RunOptions } from "../core/run.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import { smoothCoordinates } from "./spectral.ts";
import { type Forces, tableIndex, tabulateForces } from "./umap-forces.ts";

/** Points always have five coordinates, held in registers. Those not asked for start at zero and stay there. */
export const MAX_DIMENSIONS = 5;
const NEGATIVES = 5;

export interface LayoutOptions {
  readonly dimensions: number;
  readonly epochs: number;
  readonly minDistance: number;
}

interface Epoch extends Range {
  readonly graph: SparseMatrix;
  readonly forces: Forces;
  readonly before: Float32Array;
  readonly after: Float32Array;
  readonly epoch: number;
  readonly rate: number;
  readonly seed: number;
}

/** Lays out a fuzzy graph by UMAP's stochastic gradient descent (McInnes et al., 2018), on all cores. */
export async function layOut(graph: SparseMatrix, options: LayoutOptions, run: RunOptions): Promise<Matrix> {
  const { dimensions, epochs, minDistance } = options;
  const { seed = 0 } = run;
  const forces = tabulateForces(minDistance);
  const group = new TaskGroup(run, graph.values.length * epochs * 3e-6);
  const parts = balancedRanges(graph.offsets, group.size);
  let before = startingPoints(await smoothCoordinates(graph, run), dimensions, seed);
  let after = zeros(graph.rows, MAX_DIMENSIONS).data;
  for (let epoch = 0; epoch < epochs; epoch++) {
    run.onProgress?.({ stage: "Mapping", done: epoch, total: epochs });
    // Neighbours that move at once overshoot each other, so the rate falls faster than the reference's line.
    const shared = { graph, forces, before, after, epoch, rate: (1 - epoch / epochs) ** 2, seed };
    await group.map(
      { module: import.meta.url, run: movePoints },
      parts.map((part) => ({ ...shared, ...part })),
    );
    [before, after] = [after, before];
  }
  return {
    rows: graph.rows,
    cols: dimensions,
    data: before.filter((_, at) => at % MAX_DIMENSIONS < dimensions),
  };
}

/** Scales each axis to [0, 10], with a little noise to part points that coincide. */
function startingPoints({ rows, cols, data }: Matrix, dimensions: number, seed: number): Float32Array {
  const points = zeros(rows, MAX_DIMENSIONS).data;
  const random = randomSource(seed);
  for (let axis = 0; axis < dimensions; axis++) {
    let [low, high] = [Infinity, -Infinity];
    for (let row = 0; row < rows; row++) {
      low = Math.min(low, data[row * cols + axis]);
      high = Math.max(high, data[row * cols + axis]);
    }
    for (let row = 0; row < rows; row++) {
      points[row * MAX_DIMENSIONS + axis] =
        (10 * (data[row * cols + axis] - low)) / (high - low || 1) + 1e-3 * random();
    }
  }
  return points;
}

/**
 * Moves some points through one epoch. Each reads only where the others stood before it, and draws its own
 * random numbers, so the result is the same on any number of threads.
 */
export function movePoints({ graph, forces, before, after, epoch, rate, seed, start, end }: Epoch): void {
  const { rows, offsets, columns, values } = graph;
  const { attraction, repulsion } = forces;
  const stream = scramble(scramble(seed) + epoch);
  const toRow = rows / 2 ** 32;
  for (let point = start; point < end; point++) {
    const own = point * MAX_DIMENSIONS;
    let x0 = before[own];
    let x1 = before[own + 1];
    let x2 = before[own + 2];
    let x3 = before[own + 3];
    let x4 = before[own + 4];
    let random = scramble(stream + point);
    for (let edge = offsets[point], last = offsets[point + 1]; edge < last; edge++) {
      // An edge of weight w takes part in that share of the epochs.
      const weight = values[edge];
      if ((((epoch + 1) * weight) | 0) === ((epoch * weight) | 0)) continue;

      // The neighbour pulls, then strangers push. All see the point where it stands now, so they can overlap.
      let move0 = 0;
      let move1 = 0;
      let move2 = 0;
      let move3 = 0;
      let move4 = 0;
      let other = columns[edge] * MAX_DIMENSIONS;
      for (let sample = 0; sample <= NEGATIVES; sample++) {
        const d0 = x0 - before[other];
        const d1 = x1 - before[other + 1];
        const d2 = x2 - before[other + 2];
        const d3 = x3 - before[other + 3];
        const d4 = x4 - before[other + 4];
        const index = tableIndex(d0 * d0 + d1 * d1 + d2 * d2 + d3 * d3 + d4 * d4);
        // The pull counts twice, since the reference also moves this point when it visits the edge's other end.
        const force = sample === 0 ? -2 * attraction[index] : other === own ? 0 : repulsion[index];
        move0 += force * d0;
        move1 += force * d1;
        move2 += force * d2;
        move3 += force * d3;
        move4 += force * d4;
        random = (Math.imul(random, 1664525) + 1013904223) | 0;
        other = (((random >>> 0) * toRow) | 0) * MAX_DIMENSIONS;
      }
      x0 += rate * move0;
      x1 += rate * move1;
      x2 += rate * move2;
      x3 += rate * move3;
      x4 += rate * move4;
    }
    after[own] = x0;
    after[own + 1] = x1;
    after[own + 2] = x2;
    after[own + 3] = x3;
    after[own + 4] = x4;
  }
}
