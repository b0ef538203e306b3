import { addScaled, rowOf } from "../../core/matrix.ts";
import { integerTensor, matrixOf, type Value } from "../graph.ts";
import type { Feeds } from "../onnx.ts";
import { Network, SEED, type Weights } from "./network.ts";

/** A weight's gradient in pieces, each by its offset in the weight. The rest of it is zero. */
export type Gradient = Map<number, Float32Array>;

export interface Loss {
  /** The loss on one batch, and its gradient by each weight that it uses. `seed` decides the dropout. */
  evaluate(batch: Feeds, seed: number): Promise<{ loss: number; gradients: Map<string, Gradient> }>;
  release(): Promise<void>;
}

export async function compileLoss(
  weights: Weights,
  build: (network: Network) => Value,
  threads?: number,
): Promise<Loss> {
  const network = new Network(weights, true);
  const loss = build(network);
  const { whole, lookups } = network;
  const byLeaf = network.gradients(loss, new Set([...whole.keys(), ...lookups.keys()]));
  const program = await network.compile([loss, ...byLeaf.values()], threads);

  async function evaluate(batch: Feeds, seed: number) {
    const [total, ...results] = await program.run({ ...batch, [SEED]: integerTensor([seed >>> 1], []) });
    const found = new Map([...byLeaf.keys()].map((leaf, index) => [leaf, results[index].data]));
    const gradients = new Map<string, Gradient>();
    for (const [leaf, name] of whole) {
      const data = found.get(leaf);
      if (data) gradients.set(name, new Map([[0, data]]));
    }
    for (const [leaf, { table, indices }] of lookups) {
      const data = found.get(leaf);
      if (!data) continue;
      const gradient = gradients.get(table) ?? new Map();
      gradients.set(table, gradient);
      addRows(gradient, data, batch[indices].data, matrixOf(weights[table]).cols);
    }
    return { loss: total.data[0], gradients };
  }
  return { evaluate, release: program.release };
}

function addRows(
  gradient: Gradient,
  data: Float32Array,
  indices: ArrayLike<number | bigint>,
  cols: number,
): void {
  const first = gradient.get(0);
  // A table that is also used whole has one piece, which holds every row.
  const whole = first && first.length > cols ? first : undefined;
  for (let at = 0; at < indices.length; at++) {
    const offset = Number(indices[at]) * cols;
    const sum = whole?.subarray(offset, offset + cols) ?? gradient.get(offset) ?? new Float32Array(cols);
    if (!whole) gradient.set(offset, sum);
    addScaled(sum, rowOf({ rows: indices.length, cols, data }, at), 1);
  }
}
