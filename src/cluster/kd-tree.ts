import type { Matrix } from "../core/matrix.ts";

const LEAF_SIZE = 16;

/**
 * A balanced k-d tree. Node n has children 2n + 1 and 2n + 2, and holds the points from `starts[n]` up to
 * `ends[n]`. Points are numbered in tree order, so that near ones lie together in memory.
 */
export class KdTree {
  readonly size: number;
  /** The row of the input that each point came from. */
  readonly order: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly firstLeaf: number;
  private readonly dimensions: number;
  private readonly points: Float32Array;
  private readonly lows: Float32Array;
  private readonly highs: Float32Array;

  constructor({ rows, cols, data }: Matrix) {
    this.size = rows;
    this.dimensions = cols;
    this.firstLeaf = 2 ** Math.max(0, Math.ceil(Math.log2(rows / LEAF_SIZE))) - 1;
    const nodes = 2 * this.firstLeaf + 1;
    this.order = new Int32Array(rows).map((_, row) => row);
    this.starts = new Int32Array(nodes);
    this.ends = new Int32Array(nodes).fill(rows, 0, 1);
    this.lows = new Float32Array(nodes * cols).fill(Infinity);
    this.highs = new Float32Array(nodes * cols).fill(-Infinity);
    for (let node = 0; node < nodes; node++) this.build(node, data);
    this.points = new Float32Array(rows * cols).map(
      (_, at) => data[this.order[(at / cols) | 0] * cols + (at % cols)],
    );
  }

  squaredDistance(a: number, b: number): number {
    const { dimensions, points } = this;
    let total = 0;
    for (let axis = 0; axis < dimensions; axis++) {
      const gap = points[a * dimensions + axis] - points[b * dimensions + axis];
      total += gap * gap;
    }
    return total;
  }

  /** No point of the node is nearer to `point` than this. */
  squaredDistanceToNode(point: number, node: number): number {
    const { dimensions, points, lows, highs } = this;
    let total = 0;
    for (let axis = 0; axis < dimensions; axis++) {
      const value = points[point * dimensions + axis];
      const below = lows[node * dimensions + axis] - value;
      const above = value - highs[node * dimensions + axis];
      // max(below, 0) + max(above, 0), without a branch that the processor would mispredict.
      const gap = 0.5 * (below + Math.abs(below) + (above + Math.abs(above)));
      total += gap * gap;
    }
    return total;
  }

  /** The squared distance from each point to its k-th nearest other point. */
  kthSquaredDistances(k: number): Float64Array {
    const nearest = new Float64Array(k + 1);
    return new Float64Array(this.size).map((_, point) => {
      this.collectNearest(point, 0, nearest.fill(Infinity));
      return nearest[k];
    });
  }

  private collectNearest(point: number, node: number, nearest: Float64Array): void {
    const last = nearest.length - 1;
    if (node >= this.firstLeaf) {
      for (let other = this.starts[node]; other < this.ends[node]; other++) {
        const distance = this.squaredDistance(point, other);
        if (distance >= nearest[last]) continue;
        let at = last;
        for (; at > 0 && nearest[at - 1] > distance; at--) nearest[at] = nearest[at - 1];
        nearest[at] = distance;
      }
      return;
    }
    const left = 2 * node + 1;
    const toLeft = this.squaredDistanceToNode(point, left);
    const toRight = this.squaredDistanceToNode(point, left + 1);
    const leftFirst = toLeft <= toRight;
    if ((leftFirst ? toLeft : toRight) < nearest[last])
      this.collectNearest(point, leftFirst ? left : left + 1, nearest);
    if ((leftFirst ? toRight : toLeft) < nearest[last])
      this.collectNearest(point, leftFirst ? left + 1 : left, nearest);
  }

  /** Bounds a node, and halves it along its widest axis. */
  private build(node: number, data: Float32Array): void {
    const { dimensions, order, starts, ends } = this;
    const lows = this.lows.subarray(node * dimensions, (node + 1) * dimensions);
    const highs = this.highs.subarray(node * dimensions, (node + 1) * dimensions);
    let widest = 0;
    for (let axis = 0; axis < dimensions; axis++) {
      for (let at = starts[node]; at < ends[node]; at++) {
        const value = data[order[at] * dimensions + axis];
        if (value < lows[axis]) lows[axis] = value;
        if (value > highs[axis]) highs[axis] = value;
      }
      if (highs[axis] - lows[axis] > highs[widest] - lows[widest]) widest = axis;
    }
    if (node >= this.firstLeaf) return;

    const middle = (starts[node] + ends[node]) >>> 1;
    partitionAround(order, starts[node], ends[node] - 1, middle, (row) => data[row * dimensions + widest]);
    starts.set([starts[node], middle], 2 * node + 1);
    ends.set([middle, ends[node]], 2 * node + 1);
  }
}

/** Hoare's selection: leaves no item before `middle` with a larger key than any from `middle` on. */
function partitionAround(
  items: Int32Array,
  first: number,
  last: number,
  middle: number,
  key: (item: number) => number,
) {
  for (let low = first, high = last; low < high; ) {
    const pivot = key(items[middle]);
    let [i, j] = [low, high];
    while (i <= j) {
      while (key(items[i]) < pivot) i++;
      while (key(items[j]) > pivot) j--;
      if (i > j) break;
      const item = items[i];
      items[i++] = items[j];
      items[j--] = item;
    }
    if (j < middle) low = i;
    if (middle < i) high = j;
  }
}
