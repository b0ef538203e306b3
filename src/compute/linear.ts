import { lazy } from "../core/lazy.ts";
import type { Matrix } from "../core/matrix.ts";
import { TensorGraph, type Value } from "./graph.ts";
import { compile } from "./onnx.ts";

export type Precision = "fp32" | "int8";

/** Rows of bytes, each with a scale of its own, so that a token's result never depends on the others in its batch. */
export interface QuantizedRows {
  readonly bytes: Value;
  readonly scales: Value;
  readonly zero: Value;
}

/** The lowest value of GELU. */
const RECTIFIED_FLOOR = 0.17;

/** input·weightsᵀ in float32, for weights with a row for each output. */
export function floatProduct(graph: TensorGraph, weights: Matrix): (input: Value) => Value {
  const constant = graph.constant(weights.data, [weights.rows, weights.cols]);
  return (input) => graph.apply("Gemm", [input, constant], { transB: 1 });
}

/** Quantizes each row. What comes from a rectifier is hardly ever negative, and spends its bytes on the rest. */
export function quantizeRows(graph: TensorGraph, input: Value, isRectified: boolean): QuantizedRows {
  const zeroPoint = isRectified ? 24 : 128;
  const steps = 255 - zeroPoint;
  const peaks = graph.apply("ReduceMax", [
    isRectified ? input : graph.apply("Abs", [input]),
    graph.integers(1),
  ]);
  const least = isRectified ? (RECTIFIED_FLOOR * steps) / zeroPoint : 1e-20;
  const scales = graph.apply("Div", [graph.apply("Max", [peaks, graph.scalar(least)]), graph.scalar(steps)]);
  const flat = graph.apply("Reshape", [scales, graph.integers(-1)]);
  const zero = graph.constant(Uint8Array.of(zeroPoint), []);
  const zeros = graph.apply("Expand", [zero, graph.apply("Shape", [flat])]);
  return { bytes: graph.apply("QuantizeLinear", [input, flat, zeros], { axis: 0 }), scales, zero };
}

/** The same product in 8 bits, with a scale for each output. */
export function integerProduct(
  graph: TensorGraph,
  weights: Matrix,
  signed: boolean,
): (input: QuantizedRows) => Value {
  const { rows, cols, data } = weights;
  const offset = signed ? 0 : 128;
  const bytes = signed ? new Int8Array(data.length) : new Uint8Array(data.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    let peak = 1e-20;
    for (let at = row * cols; at < (row + 1) * cols; at++)
      if (Math.abs(data[at]) > peak) peak = Math.abs(data[at]);
    scales[row] = peak / 127;
    const inverse = 127 / peak;
    // Truncation is far faster than Math.round, and rounds a value that has been lifted above zero.
    for (let at = row * cols; at < (row + 1) * cols; at++)
      bytes[at] = ((data[at] * inverse + 128.5) | 0) - 128 + offset;
  }
  const stored = graph.apply("Transpose", [graph.constant(bytes, [rows, cols])]);
  const weightScales = graph.constant(scales);
  const weightZero = signed ? [] : [graph.constant(Uint8Array.of(offset), [])];
  return (input) =>
    graph.apply("com.microsoft.MatMulIntegerToFloat", [
      input.bytes,
      stored,
      input.scales,
      weightScales,
      input.zero,
      ...weightZero,
    ]);
}

/**
 * Whether this processor multiplies by signed bytes exactly. An x86 without VNNI clips sums of two products to
 * 16 bits, and must use unsigned weights, which are slower.
 */
export const signedBytesAreExact = lazy(async () => {
  const ones = { rows: 16, cols: 64, data: new Float32Array(1024).fill(1) };
  const graph = new TensorGraph();
  const output = integerProduct(graph, ones, true)(quantizeRows(graph, graph.input("x"), false));
  const { data } = await (await compile(graph, output)).run({ x: { shape: [16, 64], data: ones.data } });
  return Math.abs(data[0] - 64) < 0.01;
});
