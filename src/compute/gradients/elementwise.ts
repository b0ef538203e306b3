import type { Value } from "../graph.ts";
import { Tape } from "./tape.ts";

type Operand = Value | number;

/**
 * Differentiable operators on single numbers. Of two operands only the second may be broadcast, which spares the
 * first one's gradient a pass over its memory.
 */
export class Elementwise extends Tape {
  add(a: Value, other: Operand): Value {
    const b = this.asValue(other);
    return this.record(this.apply("Add", [a, b]), [a, (g) => g], [b, (g) => this.sumTo(g, b)]);
  }

  sub(a: Value, other: Operand): Value {
    const b = this.asValue(other);
    return this.record(this.apply("Sub", [a, b]), [a, (g) => g], [b, (g) => this.mul(this.sumTo(g, b), -1)]);
  }

  /** The sum of values of one shape. */
  addAll(...terms: Value[]): Value {
    return this.record(this.apply("Sum", terms), ...terms.map((term) => [term, (g: Value) => g] as const));
  }

  mul(a: Value, other: Operand): Value {
    const b = this.asValue(other);
    return this.record(
      this.apply("Mul", [a, b]),
      [a, (g) => this.mul(g, b)],
      [b, (g) => this.sumTo(this.mul(g, a), b)],
    );
  }

  div(a: Value, other: Operand): Value {
    const b = this.asValue(other);
    const y = this.apply("Div", [a, b]);
    return this.record(
      y,
      [a, (g) => this.div(g, b)],
      [b, (g) => this.div(this.sumTo(this.mul(g, y), b), this.mul(b, -1))],
    );
  }

  square(x: Value): Value {
    return this.record(this.apply("Mul", [x, x]), [x, (g) => this.mul(this.mul(g, x), 2)]);
  }

  sqrt(x: Value): Value {
    return this.unary("Sqrt", x, (y) => this.apply("Div", [this.scalar(0.5), y]));
  }

  exp(x: Value): Value {
    return this.unary("Exp", x, (y) => y);
  }

  log(x: Value): Value {
    return this.unary("Log", x, () => this.apply("Reciprocal", [x]));
  }

  abs(x: Value): Value {
    return this.unary("Abs", x, () => this.apply("Sign", [x]));
  }

  relu(x: Value): Value {
    return this.unary("Relu", x, (y) => this.apply("Sign", [y]));
  }

  tanh(x: Value): Value {
    return this.unary("Tanh", x, (y) => this.oneMinus(this.square(y)));
  }

  sigmoid(x: Value): Value {
    return this.unary("Sigmoid", x, (y) => this.mul(y, this.oneMinus(y)));
  }

  softplus(x: Value): Value {
    return this.unary("Softplus", x, () => this.sigmoid(x));
  }

  gelu(x: Value): Value {
    return this.unary("Gelu", x, () => {
      // Φ(x) + x·φ(x)
      const s = this.mul(x, Math.SQRT1_2);
      const bell = this.div(s, this.exp(this.square(s)));
      const twice = this.add(this.apply("Erf", [s]), this.mul(bell, 2 / Math.sqrt(Math.PI)));
      return this.mul(this.add(twice, 1), 0.5);
    });
  }

  /** GELU's approximation by tanh, as x·sigmoid(2u) equals x·(1 + tanh u)/2. */
  geluTanh(x: Value): Value {
    const cubic = this.mul(x, this.add(this.mul(this.square(x), 0.044715), 1));
    return this.mul(x, this.sigmoid(this.mul(cubic, 2 * Math.sqrt(2 / Math.PI))));
  }

  private unary(type: string, x: Value, slope: (y: Value) => Value): Value {
    const y = this.apply(type, [x]);
    return this.record(y, [x, (g) => this.mul(g, slope(y))]);
  }

  private oneMinus(x: Value): Value {
    return this.apply("Sub", [this.scalar(1), x]);
  }

  private asValue(operand: Operand): Value {
    return typeof operand === "number" ? this.scalar(operand) : operand;
  }
}
