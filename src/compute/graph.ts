import type { Matrix } from "../core/matrix.ts";

/** A tensor that flows through a graph. */
export type Value = string;

export type TensorData = Float32Array | Int8Array | Uint8Array | BigInt64Array;

export interface Tensor<Data extends TensorData = TensorData> {
  readonly shape: readonly number[];
  readonly data: Data;
}

/** A tensor of indices. */
export function integerTensor(values: ArrayLike<number>, shape = [values.length]): Tensor<BigInt64Array> {
  const data = new BigInt64Array(values.length);
  // Writing the two halves of each is many times as fast as making a BigInt of it.
  const halves = new Int32Array(data.buffer);
  for (let at = 0; at < values.length; at++) {
    halves[2 * at] = values[at];
    halves[2 * at + 1] = values[at] >> 31;
  }
  return { shape, data };
}

export const tensorOf = ({ rows, cols, data }: Matrix): Tensor<Float32Array> => ({
  shape: [rows, cols],
  data,
});

/** A row for each index of the first axis. */
export function matrixOf({ shape: [rows], data }: Tensor<Float32Array>): Matrix {
  return { rows, cols: data.length / rows, data };
}

/** Integers, lists of integers and strings stand for themselves. */
export type Attribute = number | readonly number[] | string | { readonly float: number };

export interface Operation {
  /** An ONNX operator's name; those of ONNX Runtime's own set start with "com.microsoft.". */
  readonly type: string;
  /** An empty name skips an optional input. */
  readonly inputs: readonly Value[];
  readonly attributes: Readonly<Record<string, Attribute>>;
  readonly output: Value;
}

/** A computation as plain data, in the order in which it runs. */
export class TensorGraph {
  readonly inputs = new Map<Value, "float" | "int64">();
  readonly constants = new Map<Value, Tensor>();
  readonly operations: Operation[] = [];

  input(name: string, type: "float" | "int64" = "float"): Value {
    this.inputs.set(name, type);
    return name;
  }

  constant(data: TensorData, shape: readonly number[] = [data.length]): Value {
    const name = `constant${this.constants.size}`;
    this.constants.set(name, { shape, data });
    return name;
  }

  scalar(value: number): Value {
    return this.constant(Float32Array.of(value), []);
  }

  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  apply(type: string, inputs: readonly Value[], attributes: Operation["attributes"] = {}): Value {
    const output = `value${this.operations.length}`;
    this.operations.push({ type, inputs, attributes, output });
    return output;
  }
}
