import type { Network } from "../../../compute/gradients/network.ts";
import type { Value } from "../../../compute/graph.ts";
import { type Architecture, SEGMENTS } from "../architecture.ts";
import { hiddenStates, type Layers } from "../network.ts";
import { POSITIONS, WORDS } from "../parameters.ts";

/** The layers in operators that can be differentiated, over the inputs that `pack` makes. */
export class TrainableLayers implements Layers<Value> {
  protected readonly network: Network;
  protected readonly architecture: Architecture;
  private readonly dropout: number;
  private attentionBias: Value | undefined;

  constructor(network: Network, architecture: Architecture, dropout = 0) {
    this.network = network;
    this.architecture = architecture;
    this.dropout = dropout;
  }

  /** The last layer's output, a row a token. */
  lastStates(): Value {
    const { network, architecture } = this;
    const embeddings = architecture.constantEmbeddings.reduce(
      (sum, table) =>
        table === SEGMENTS
          ? network.addAll(sum, network.lookUp(`${table}.weight`, "segments"))
          : network.add(sum, network.lookUp(`${table}.weight`, "first")),
      network.addAll(network.lookUp(WORDS, "ids"), network.lookUp(POSITIONS, "positions")),
    );
    const states = hiddenStates(architecture, this, embeddings);
    return states[states.length - 1];
  }

  linear(input: Value, name: string): Value {
    return this.network.dense(input, name);
  }

  /** BERT's dropout falls before a residual is added, or for the embeddings, which have none, at the end. */
  normalize(input: Value, name: string, residual?: Value): Value {
    const { network, dropout } = this;
    if (residual === undefined) return network.dropout(this.layerNorm(input, name), dropout);
    return this.layerNorm(network.addAll(network.dropout(input, dropout), residual), name);
  }

  layerNorm(input: Value, name: string): Value {
    const { network } = this;
    const standard = network.standardize(input, 1, this.architecture.epsilon);
    return network.add(
      network.mul(standard, network.weight(`${name}.weight`)),
      network.weight(`${name}.bias`),
    );
  }

  attend(...parts: [query: Value, key: Value, value: Value]): Value {
    const { network } = this;
    const { hidden, heads } = this.architecture;
    const [fromTokens, toSlots, grid] = ["fromTokens", "toSlots", "grid"].map((name) =>
      network.input(name, "int64"),
    );
    const byHead = (x: Value) => network.reshape(x, [-1, hidden / heads]);
    const [query, key, value] = parts.map((x) =>
      network.reshape(network.moveRows(byHead(x), fromTokens, toSlots), grid),
    );
    const attended = byHead(this.attention(query, key, value));
    return network.reshape(network.moveRows(attended, toSlots, fromTokens), [-1, hidden]);
  }

  activate(input: Value): Value {
    const operator = ({ gelu: "gelu", "gelu-tanh": "geluTanh", relu: "relu" } as const)[
      this.architecture.activation
    ];
    return this.network[operator](input);
  }

  /** Scaled dot products, over tensors whose last two axes are the tokens and one head's dimensions. */
  protected attention(query: Value, key: Value, value: Value): Value {
    const { network } = this;
    const { hidden, heads, relativeBias } = this.architecture;
    let scores = network.mul(network.matmul(query, key, { transposed: true }), Math.sqrt(heads / hidden));
    if (relativeBias) {
      this.attentionBias ??= network.transpose(
        network.lookUp(`${relativeBias}.weight`, "distances"),
        [2, 0, 1],
      );
      scores = network.add(scores, this.attentionBias);
    }
    const shares = network.softmax(network.add(scores, network.input("mask")));
    return network.matmul(network.dropout(shares, this.dropout), value);
  }
}
