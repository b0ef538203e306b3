import { filledTensor, Network } from "../compute/gradients/network.ts";
import { integerTensor, matrixOf, type Value } from "../compute/graph.ts";
import { argmax } from "../core/arrays.ts";
import { rowOf } from "../core/matrix.ts";
import { TrainableLayers } from "../encoders/transformer/trainable/layers.ts";
import { HIDDEN, type PlacedToken, tokenFeeds } from "../encoders/transformer/trainable/packing.ts";
import type { Sequence } from "../encoders/transformer/trainable/sequences.ts";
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

/** The tokens of a source and of what has been written after it, by the order in which a reader got them. */
export type Path = readonly number[];

export type Decoder = Awaited<ReturnType<typeof openDecoder>>;

/** Predicts next tokens. The drafts of one reader share its memory, so no token is read twice. */
export async function openDecoder(model: Writer, threads: number) {
  const { architecture, blank } = model;
  const network = new Network(model.weights, false);
  const layers = new RememberingLayers(network, architecture);
  const states = network.rows(layers.lastStates(), network.input("writers", "int64"));
  const logits = nextTokenLogits(network, layers, model, states);
  const program = await network.compile([logits, ...layers.memory], threads);

  function start() {
    let memory = layers.memory.map(() =>
      filledTensor([architecture.heads, 0, architecture.hidden / architecture.heads]),
    );
    let unread: (PlacedToken & { readonly sees: Path })[] = [];
    const count = () => memory[0].shape[1] + unread.length;

    function addSource({ ids }: Sequence): Path {
      const sees = ids.map((_, at) => count() + at);
      unread.push(...ids.map((id, position) => ({ id, position, isSecond: false, sees })));
      return sees;
    }

    function add(path: Path, id: number): Path {
      const sees = [...path, count()];
      unread.push({ id, position: path.length, isSecond: true, sees });
      return sees;
    }

    /** For each path, which must end in a token that is not yet read, the log probability of every next token. */
    async function predict(paths: readonly Path[]): Promise<Float32Array[]> {
      const asked = blank === undefined ? paths : paths.map((path) => add(path, blank));
      const mask = filledTensor([unread.length, count()], HIDDEN);
      for (const [row, { sees }] of unread.entries())
        for (const seen of sees) rowOf(matrixOf(mask), row)[seen] = 0;
      const [next, ...remembered] = await program.run({
        ...tokenFeeds(architecture, unread),
        ...Object.fromEntries(memory.map((tensor, index) => [`memory${index}`, tensor])),
        mask,
        writers: integerTensor(asked.map((path) => path[path.length - 1] - memory[0].shape[1])),
      });
      [memory, unread] = [remembered, []];
      return paths.map((_, row) => logSoftmax(rowOf(matrixOf(next), row)));
    }
    return { addSource, add, predict };
  }
  return { start, release: program.release };
}

function logSoftmax(logits: Float32Array): Float32Array {
  const highest = logits[argmax(logits)];
  let total = 0;
  for (let id = 0; id < logits.length; id++) total += Math.exp(logits[id] - highest);
  const shift = highest + Math.log(total);
  for (let id = 0; id < logits.length; id++) logits[id] -= shift;
  return logits;
}
