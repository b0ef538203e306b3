import { filledTensor, Network } from "../compute/gradients/network.ts";
import { integerTensor, matrixOf, type Value } from "../compute/graph.ts";
import { rowOf } from "../core/matrix.ts";
import { TrainableLayers } from "../encoders/transformer/trainable/layers.ts";
import { HIDDEN, type PlacedToken, tokenFeeds } from "../encoders/transformer/trainable/packing.ts";
import { nextTokenLogits, type Writer } from "../encoders/transformer/trainable/writer.ts";

/** Attention that also sees the keys and values of tokens from earlier runs. */
class RememberingLayers extends TrainableLayers {
  /** Each block's keys and values, of the earlier tokens and the new. */
  readonly memory: Value[] = [];

  override attend(query: Value, ...fresh: [key: Value, value: Value]): Value {
    const { network, memory } = this;
    const { hidden, heads } = this.architecture;
    const byHead = (x: Value) =>
      network.transpose(network.reshape(x, [-1, heads, hidden / heads]), [1, 0, 2]);
    const [keys, values] = fresh.map((part) => {
      const all = network.concat([network.input(`memory${memory.length}`), byHead(part)], 1);
      memory.push(all);
      return all;
    });
    return network.reshape(network.transpose(this.attention(byHead(query), keys, values), [1, 0, 2]), [
      -1,
      hidden,
    ]);
  }
}

export interface NewToken extends PlacedToken {
  /** The tokens that it attends to, itself included, numbered in the order in which the decoder read them. */
  readonly sees: readonly number[];
}

/**
 * Reads tokens a few at a time, and never the same one twice. As each token says which others it sees, all the
 * samples of one text share a single memory, and any words that they begin with in common.
 */
export async function openDecoder(model: Writer, threads: number) {
  const { architecture } = model;
  const network = new Network(model.weights, false);
  const layers = new RememberingLayers(network, architecture);
  const logits = nextTokenLogits(
    network,
    layers,
    model,
    network.rows(layers.lastStates(), network.input("writers", "int64")),
  );
  const program = await network.compile([logits, ...layers.memory], threads);
  let memory = layers.memory.map(() =>
    filledTensor([architecture.heads, 0, architecture.hidden / architecture.heads]),
  );
  const tokensRead = () => memory[0].shape[1];

  /** The logits of what follows each of the tokens at the places `writers`. */
  async function read(tokens: readonly NewToken[], writers: readonly number[]): Promise<Float32Array[]> {
    const mask = filledTensor([tokens.length, tokensRead() + tokens.length], HIDDEN);
    for (const [row, { sees }] of tokens.entries())
      for (const seen of sees) rowOf(matrixOf(mask), row)[seen] = 0;
    const [next, ...remembered] = await program.run({
      ...tokenFeeds(architecture, tokens),
      ...Object.fromEntries(memory.map((tensor, index) => [`memory${index}`, tensor])),
      mask,
      writers: integerTensor(writers),
    });
    memory = remembered;
    return writers.map((_, row) => rowOf(matrixOf(next), row));
  }
  return { read, tokensRead, release: program.release };
}
