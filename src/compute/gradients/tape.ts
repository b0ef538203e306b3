import { TensorGraph, type Value } from "../graph.ts";

/** An operand, and how its gradient follows from that of the result. */
export type Pullback = readonly [operand: Value, gradientOf: (gradient: Value) => Value];

/** Their results do not change with the values of their input. */
const SHAPE_OPERATORS = ["Shape", "Size"];

/** Reverse-mode differentiation. A gradient is more operations in the same graph, so one run gives both passes. */
export class Tape extends TensorGraph {
  private readonly pullbacks = new Map<Value, readonly Pullback[]>();

  protected record(result: Value, ...pullbacks: Pullback[]): Value {
    this.pullbacks.set(result, pullbacks);
    return result;
  }

  /** The gradient of the sum of `loss` by each of the leaves that it depends on. */
  gradients(loss: Value, leaves: ReadonlySet<Value>): Map<Value, Value> {
    const forward = this.operations.filter(({ output }) => !leaves.has(output));
    const varying = new Set(leaves);
    for (const { type, inputs, output } of forward)
      if (!SHAPE_OPERATORS.includes(type) && inputs.some((input) => varying.has(input))) varying.add(output);

    const gradients = new Map([[loss, this.expand(this.scalar(1), loss)]]);
    for (const { type, output } of forward.reverse()) {
      const gradient = gradients.get(output);
      if (gradient === undefined) continue;
      const pullbacks = this.pullbacks.get(output);
      if (!pullbacks) throw new Error(`${type} was applied without a gradient.`);
      for (const [operand, gradientOf] of pullbacks) {
        if (!varying.has(operand)) continue;
        const [earlier, part] = [gradients.get(operand), gradientOf(gradient)];
        gradients.set(operand, earlier === undefined ? part : this.apply("Add", [earlier, part]));
      }
    }
    return new Map([...gradients].filter(([value]) => leaves.has(value)));
  }

  shape(value: Value): Value {
    return this.apply("Shape", [value]);
  }

  /** The length of one axis, as a list of one integer. */
  length(value: Value, axis: number): Value {
    return this.apply("Gather", [this.shape(value), this.integers(axis)]);
  }

  protected expand(value: Value, like: Value): Value {
    return this.apply("Expand", [value, this.shape(like)]);
  }

  /** Undoes broadcasting: sums a gradient along the axes on which `like` was repeated. */
  protected sumTo(gradient: Value, like: Value): Value {
    const [full, own] = [this.shape(gradient), this.shape(like)];
    const missing = this.apply("Sub", [this.shape(full), this.shape(own)]);
    const aligned = this.apply("Concat", [this.apply("Expand", [this.integers(1), missing]), own], {
      axis: 0,
    });
    const repeated = this.apply("NonZero", [this.apply("Sub", [full, aligned])]);
    const axes = this.apply("Reshape", [repeated, this.integers(-1)]);
    return this.apply("Reshape", [
      this.apply("ReduceSum", [gradient, axes], { noop_with_empty_axes: 1 }),
      own,
    ]);
  }
}
