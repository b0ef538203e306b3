import { fillRandom, scramble } from "../../core/random.ts";
import type { Tensor, Value } from "../graph.ts";
import type { Feeds, Program } from "../onnx.ts";
import { dropoutMasks } from "./dropout.ts";
import { Operators } from "./operators.ts";

/** A model's weights by name. Training changes their numbers in place. */
export type Weights = Record<string, Tensor<Float32Array>>;

/** The input that seeds dropout. */
export const SEED = "seed";

/** A differentiable graph whose weights are inputs, so that every run sees their latest numbers. */
export class Network extends Operators {
  readonly weights: Weights;
  /** The weights that are used whole, by their values. */
  readonly whole = new Map<Value, string>();
  /** The values that are rows of a table, with the input that chooses those. */
  readonly lookups = new Map<Value, { table: string; indices: string }>();
  private readonly isTraining: boolean;
  private readonly masks = new Map<number, (like: Value) => Value>();

  constructor(weights: Weights, isTraining: boolean) {
    super();
    this.weights = weights;
    this.isTraining = isTraining;
  }

  weight(name: string): Value {
    const value = this.inputFor(name);
    this.whole.set(value, name);
    return value;
  }

  /** Rows of a table, chosen by an integer input. Training touches only those rows. */
  lookUp(table: string, indices: string): Value {
    const rows = this.apply("Gather", [this.inputFor(table), this.input(indices, "int64")]);
    this.lookups.set(rows, { table, indices });
    return rows;
  }

  /** A linear layer, whose weights are `name.weight` and perhaps `name.bias`. */
  dense(x: Value, name: string): Value {
    const bias = `${name}.bias` in this.weights ? this.weight(`${name}.bias`) : undefined;
    return this.linear(x, this.weight(`${name}.weight`), bias);
  }

  /** It does nothing outside training. */
  dropout(x: Value, rate: number): Value {
    if (!this.isTraining || rate === 0) return x;
    const maskFor = this.masks.get(rate) ?? dropoutMasks(this, this.input(SEED, "int64"), rate);
    this.masks.set(rate, maskFor);
    return this.mul(x, maskFor(x));
  }

  /** The program feeds itself the weights. It takes, of what it is given, only the inputs that it has. */
  async compile(outputs: readonly Value[], threads?: number): Promise<Program<Tensor<Float32Array>[]>> {
    const { compileAll } = await import("../onnx.ts");
    const { run, release } = await compileAll(this, outputs, threads);
    const names = [...this.inputs.keys()];
    const feedOf = (name: string, feeds: Feeds) =>
      name.startsWith(WEIGHT) ? this.weights[name.slice(WEIGHT.length)] : feeds[name];
    return {
      run: (feeds) => run(Object.fromEntries(names.map((name) => [name, feedOf(name, feeds)]))),
      release,
    };
  }

  private inputFor(name: string): Value {
    if (!(name in this.weights)) throw new Error(`There is no weight named ${name}.`);
    return this.input(WEIGHT + name);
  }
}

const WEIGHT = "weight:";

/** A program that gives one output of a network outside training. */
export async function compileNetwork(
  weights: Weights,
  build: (network: Network) => Value,
  threads?: number,
): Promise<Program> {
  const network = new Network(weights, false);
  const { run, release } = await network.compile([build(network)], threads);
  return { run: async (feeds) => (await run(feeds))[0], release };
}

export function filledTensor(shape: readonly number[], value = 0): Tensor<Float32Array> {
  const data = new Float32Array(shape.reduce((count, length) => count * length, 1));
  return { shape, data: value === 0 ? data : data.fill(value) };
}

/** The weights of a new `dense` layer, drawn as PyTorch draws them, from the seed and the name. */
export function denseWeights(name: string, inputs: number, outputs: number, seed: number): Weights {
  const weight = filledTensor([outputs, inputs]);
  fillRandom(
    weight.data,
    [...name].reduce((hash, letter) => scramble(hash + letter.charCodeAt(0)), seed),
  );
  for (let at = 0; at < weight.data.length; at++) weight.data[at] /= Math.sqrt(inputs);
  return { [`${name}.weight`]: weight, [`${name}.bias`]: filledTensor([outputs]) };
}

export function copyWeights(weights: Weights): Weights {
  return Object.fromEntries(
    Object.entries(weights).map(([name, { shape, data }]) => [name, { shape, data: data.slice() }]),
  );
}
