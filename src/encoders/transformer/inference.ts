import type { TensorGraph, Value } from "../../compute/graph.ts";
import { rotateRows, rotateWeights } from "../../compute/hadamard.ts";
import { floatProduct, integerProduct, type QuantizedRows, quantizeRows } from "../../compute/linear.ts";
import type { Architecture } from "./architecture.ts";
import type { Layers } from "./network.ts";
import type { Parameters } from "./parameters.ts";

/** A row a token, with the sequences of a batch end to end. */
export interface State {
  readonly value: Value;
  /** A bias that is still to be added, which the next operator may do for free. */
  readonly bias?: Float32Array;
  /** What made it, where that tells how to quantize it. */
  readonly origin?: "normalization" | "activation";
}

export type Arithmetic = "float" | "signed bytes" | "unsigned bytes";

/**
 * The layers as ONNX Runtime runs them fastest. All sequences of a batch have one length, so there is neither
 * padding nor a mask: the graph's input "sequences" is their shape, and "distances" MPNet's bucket for each pair.
 */
export class InferenceLayers implements Layers<State> {
  private readonly graph: TensorGraph;
  private readonly architecture: Architecture;
  private readonly parameters: Parameters;
  private readonly arithmetic: Arithmetic;
  private readonly sequences: Value;
  private readonly attentionBias: Value[] = [];
  /** By name, since ALBERT uses one block many times. */
  private readonly products = new Map<string, (input: State) => Value>();
  private readonly quantized = new Map<State, QuantizedRows>();

  constructor(
    graph: TensorGraph,
    architecture: Architecture,
    parameters: Parameters,
    arithmetic: Arithmetic,
  ) {
    this.graph = graph;
    this.architecture = architecture;
    this.parameters = parameters;
    this.arithmetic = arithmetic;
    this.sequences = graph.input("sequences", "int64");
    if (architecture.relativeBias) {
      const { rows, cols, data } = parameters.read(`${architecture.relativeBias}.weight`);
      const byHead = graph.apply("Transpose", [graph.constant(data, [1, rows, cols])], { perm: [0, 2, 1] });
      this.attentionBias = [
        "",
        graph.apply("Gather", [byHead, graph.input("distances", "int64")], { axis: 2 }),
      ];
    }
  }

  linear(input: State, name: string): State {
    const product = this.products.get(name) ?? this.productFor(name, input);
    this.products.set(name, product);
    return { value: product(input), bias: this.parameters.read(`${name}.bias`).data };
  }

  normalize(input: State, name: string, residual?: State): State {
    const { graph, parameters } = this;
    const [scale, shift] = ["weight", "bias"].map((part) => parameters.read(`${name}.${part}`).data);
    if (residual && scale.length !== this.architecture.hidden) this.parameters.refuse(name);
    // The fused operator is several times as fast as plain LayerNormalization, even with nothing to add.
    const skip = residual ? this.settle(residual) : graph.apply("Sub", [input.value, input.value]);
    const constants = [scale, shift, ...(input.bias ? [input.bias] : [])].map((data) => graph.constant(data));
    const epsilon = { float: this.architecture.epsilon };
    return {
      value: graph.apply("com.microsoft.SkipLayerNormalization", [input.value, skip, ...constants], {
        epsilon,
      }),
      origin: "normalization",
    };
  }

  attend(...parts: [query: State, key: State, value: State]): State {
    const { graph, architecture } = this;
    const bias = graph.constant(Float32Array.from(parts.flatMap((part) => [...(part.bias ?? [])])));
    const bySequence = parts.map(({ value }) => graph.apply("Reshape", [value, this.sequences]));
    const attended = graph.apply(
      "com.microsoft.MultiHeadAttention",
      [...bySequence, bias, ...this.attentionBias],
      {
        num_heads: architecture.heads,
      },
    );
    return { value: graph.apply("Reshape", [attended, graph.integers(-1, architecture.hidden)]) };
  }

  activate(input: State): State {
    const { graph } = this;
    const operator = { gelu: "Gelu", "gelu-tanh": "com.microsoft.FastGelu", relu: "Relu" }[
      this.architecture.activation
    ];
    return { value: graph.apply(operator, [this.settle(input)]), origin: "activation" };
  }

  /** The state's value with its bias added. */
  settle({ value, bias }: State): Value {
    return bias ? this.graph.apply("Add", [value, this.graph.constant(bias)]) : value;
  }

  private productFor(name: string, { origin }: State): (input: State) => Value {
    const { graph, arithmetic, quantized } = this;
    const weights = this.parameters.read(`${name}.weight`);
    if (arithmetic === "float") {
      const product = floatProduct(graph, weights);
      return (input) => product(this.settle(input));
    }
    if (origin === "normalization") rotateWeights(weights);
    const product = integerProduct(graph, weights, arithmetic === "signed bytes");
    const { cols: width } = weights;
    const quantize = (value: Value) =>
      quantizeRows(
        graph,
        origin === "normalization" ? rotateRows(graph, value, width) : value,
        origin === "activation",
      );
    return (input) => {
      const rows = quantized.get(input) ?? quantize(this.settle(input));
      quantized.set(input, rows);
      return product(rows);
    };
  }
}
