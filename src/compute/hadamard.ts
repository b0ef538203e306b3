/**
 * A few channels of a normalized state are far larger than the rest, and would take most of a byte's range. Turning
 * the state and the weights by one Hadamard matrix spreads them out and leaves their product as it was (Ashkboos et
 * al., 2024). Blocks of 64 channels cut the error to about a quarter, for a few percent of the time.
 */
import type { Matrix } from "../core/matrix.ts";
import type { TensorGraph, Value } from "./graph.ts";

/** The largest power of two, up to 64, that divides a width. */
const blockFor = (width: number) => Math.min(64, width & -width);

/** The fast Walsh-Hadamard transform of each block of a matrix's rows, in place. */
export function rotateWeights({ cols, data }: Matrix): void {
  const block = blockFor(cols);
  for (let start = 0; start < data.length; start += cols) {
    for (let half = 1; half < block; half *= 2) {
      for (let pair = start; pair < start + cols; pair += 2 * half) {
        for (let at = pair; at < pair + half; at++) {
          const other = data[at + half];
          data[at + half] = data[at] - other;
          data[at] += other;
        }
      }
    }
  }
}

/** The inverse turn, for rows of the given width. */
export function rotateRows(graph: TensorGraph, rows: Value, width: number): Value {
  const block = blockFor(width);
  const data = new Float32Array(block * block).map((_, at) => (at % (block + 1) === 0 ? 1 / block : 0));
  rotateWeights({ rows: block, cols: block, data });
  const blocks = graph.apply("Reshape", [rows, graph.integers(-1, block)]);
  const turned = graph.apply("MatMul", [blocks, graph.constant(data, [block, block])]);
  return graph.apply("Reshape", [turned, graph.integers(-1, width)]);
}
