import type { Value } from "../graph.ts";
import { Elementwise } from "./elementwise.ts";
import type { Pullback } from "./tape.ts";

/** Differentiable operators on whole tensors. A reduction keeps its axis, with a length of 1. */
export class Operators extends Elementwise {
  /** x·weightᵀ + bias, for a row an example in x and a row an output in the weight. */
  linear(x: Value, weight: Value, bias?: Value): Value {
    const biases = bias === undefined ? [] : [bias];
    return this.record(
      this.apply("Gemm", [x, weight, ...biases], { transB: 1 }),
      [x, (g) => this.apply("Gemm", [g, weight])],
      [weight, (g) => this.apply("Gemm", [g, x], { transA: 1 })],
      ...biases.map((each): Pullback => [each, (g) => this.sumTo(g, each)]),
    );
  }

  /** a·b, or a·bᵀ, over the last two axes. Any other axes must be the same in both. */
  matmul(a: Value, b: Value, { transposed = false } = {}): Value {
    const product = (left: Value, transA: boolean, right: Value, transB: boolean) =>
      this.apply("com.microsoft.FusedMatMul", [left, right], { transA: +transA, transB: +transB });
    return this.record(
      product(a, false, b, transposed),
      [a, (g) => product(g, false, b, !transposed)],
      [b, (g) => (transposed ? product(g, true, a, false) : product(a, true, g, false))],
    );
  }

  /** Along one axis, or else along all. */
  sum(x: Value, axis?: number): Value {
    return this.record(this.reduce("ReduceSum", x, axis), [x, (g) => this.expand(g, x)]);
  }

  mean(x: Value, axis?: number): Value {
    const count = axis === undefined ? this.apply("Size", [x]) : this.length(x, axis);
    return this.div(this.sum(x, axis), this.toFloat(count));
  }

  /** Equal maxima share the gradient. */
  max(x: Value, axis: number): Value {
    const y = this.reduce("ReduceMax", x, axis);
    return this.record(y, [
      x,
      (g) => {
        const isMax = this.toFloat(this.apply("Equal", [x, y]));
        return this.mul(isMax, this.div(g, this.sum(isMax, axis)));
      },
    ]);
  }

  /** A length of -1 takes what is left, and 0 stays as it was. */
  reshape(x: Value, shape: readonly number[] | Value): Value {
    const y = this.apply("Reshape", [x, typeof shape === "string" ? shape : this.integers(...shape)]);
    return this.record(y, [x, (g) => this.reshape(g, this.shape(x))]);
  }

  transpose(x: Value, axes: readonly number[]): Value {
    const inverse = axes.map((_, axis) => axes.indexOf(axis));
    return this.record(this.apply("Transpose", [x], { perm: axes }), [x, (g) => this.transpose(g, inverse)]);
  }

  concat(parts: readonly Value[], axis: number): Value {
    const endOf = (count: number) =>
      parts.slice(0, count).reduce((end, part) => this.add(end, this.length(part, axis)), this.integers(0));
    const partOf = (g: Value, index: number) =>
      this.apply("Slice", [g, endOf(index), endOf(index + 1), this.integers(axis)]);
    return this.record(
      this.apply("Concat", parts, { axis }),
      ...parts.map((part, index): Pullback => [part, (g) => partOf(g, index)]),
    );
  }

  /** Some rows of a matrix, by a list of indices that may repeat. */
  rows(x: Value, indices: Value): Value {
    const placesOf = (g: Value) => this.expand(this.reshape(indices, [-1, 1]), g);
    return this.record(this.apply("Gather", [x, indices]), [x, (g) => this.scatter(g, placesOf(g), x, 0)]);
  }

  /** Some columns of a matrix, in the order given. */
  columns(x: Value, columns: readonly number[]): Value {
    const indices = this.integers(...columns);
    const picked = this.apply("Gather", [x, indices], { axis: 1 });
    return this.record(picked, [x, (g) => this.scatter(g, this.expand(indices, g), x, 1)]);
  }

  /**
   * Moves the rows of a matrix: row i of the result is row `from[i]` of x, or zeros for -1, and `to` is the inverse
   * map. So the gradient is a move too, which is many times as fast as the scattered sums of `rows`.
   */
  moveRows(x: Value, from: Value, to: Value): Value {
    const withZeros = this.apply("Pad", [x, this.integers(0, 0, 1, 0)]);
    return this.record(this.apply("Gather", [withZeros, from]), [x, (g) => this.moveRows(g, to, from)]);
  }

  /** Along the last axis. */
  softmax(x: Value): Value {
    const y = this.apply("Softmax", [x]);
    return this.record(y, [x, (g) => this.mul(y, this.sub(g, this.sum(this.mul(g, y), -1)))]);
  }

  logSoftmax(x: Value): Value {
    const y = this.apply("LogSoftmax", [x]);
    return this.record(y, [x, (g) => this.sub(g, this.mul(this.exp(y), this.sum(g, -1)))]);
  }

  /** To mean 0 and variance 1 along an axis: the heart of both layer and batch normalization. */
  standardize(x: Value, axis: number, epsilon: number): Value {
    const centred = this.sub(x, this.mean(x, axis));
    const spread = this.sqrt(this.add(this.mean(this.square(centred), axis), epsilon));
    const y = this.apply("Div", [centred, spread]);
    const along = (g: Value) => this.mul(y, this.mean(this.mul(g, y), axis));
    return this.record(y, [x, (g) => this.div(this.sub(this.sub(g, this.mean(g, axis)), along(g)), spread)]);
  }

  unitRows(x: Value): Value {
    return this.div(x, this.sqrt(this.add(this.sum(this.square(x), -1), 1e-16)));
  }

  /** The mean loss of rows of logits, given the index of each row's right class. */
  crossEntropy(logits: Value, targets: Value): Value {
    const logs = this.logSoftmax(logits);
    const places = this.reshape(targets, [-1, 1]);
    const right = this.apply("GatherElements", [logs, places], { axis: 1 });
    this.record(right, [logs, (g) => this.scatter(g, places, logs, 1)]);
    return this.mul(this.mean(right), -1);
  }

  /** The mean loss of logits, given labels from 0 to 1 of the same shape. */
  binaryCrossEntropy(logits: Value, labels: Value): Value {
    return this.mean(this.sub(this.softplus(logits), this.mul(labels, logits)));
  }

  /** Sums values into their places along an axis. ScatterND would be simpler, but is wrong on two threads. */
  private scatter(values: Value, places: Value, like: Value, axis: number): Value {
    const zeros = this.expand(this.scalar(0), like);
    return this.apply("ScatterElements", [zeros, places, values], { axis, reduction: "add" });
  }

  private reduce(type: string, x: Value, axis: number | undefined): Value {
    return this.apply(type, axis === undefined ? [x] : [x, this.integers(axis)]);
  }

  private toFloat(x: Value): Value {
    return this.apply("Cast", [x], { to: 1 });
  }
}
