import { compileNetwork, type Network } from "../../../compute/gradients/network.ts";
import type { Value } from "../../../compute/graph.ts";
import type { Feeds } from "../../../compute/onnx.ts";
import { rangesOf } from "../../../compute/parallel.ts";
import { type Matrix, zeros } from "../../../core/matrix.ts";
import { checkpoint, type RunOptions } from "../../../core/run.ts";
import { TrainableLayers } from "./layers.ts";
import { dimensionsOf, type Trainable } from "./model.ts";
import { pack, poolingShares } from "./packing.ts";
import { type Sequence, Sequencer } from "./sequences.ts";

const SEQUENCES_AT_A_TIME = 64;

/** The unit vector of each sequence, from the last states of a batch that `batchFeeds` describes. */
export function sentenceVectors(network: Network, { head }: Trainable, states: Value): Value {
  const pooled = network.matmul(network.input("pooling"), states);
  const applied = head.reduce((vectors, layer) => {
    if (layer === "normalize") return network.unitRows(vectors);
    const dense = network.dense(vectors, layer.name);
    return layer.tanh ? network.tanh(dense) : dense;
  }, pooled);
  return network.unitRows(applied);
}

export function batchFeeds(model: Trainable, sequences: readonly Sequence[]): Feeds {
  const pooling = poolingShares(sequences, model.pooling === "last-avg", new Sequencer(model).skipped);
  return { ...pack(model.architecture, sequences), pooling };
}

/** Gives unit vectors by the model's weights as they are at each call, without dropout. */
export async function vectorizer(model: Trainable, threads?: number) {
  const build = (network: Network) =>
    sentenceVectors(network, model, new TrainableLayers(network, model.architecture).lastStates());
  const program = await compileNetwork(model.weights, build, threads);
  async function run(sequences: readonly Sequence[], options: RunOptions = {}): Promise<Matrix> {
    const vectors = zeros(sequences.length, dimensionsOf(model));
    for (const { start, end } of rangesOf(sequences.length, SEQUENCES_AT_A_TIME)) {
      await checkpoint(options, "Scoring", start, sequences.length);
      const { data } = await program.run(batchFeeds(model, sequences.slice(start, end)));
      vectors.data.set(data, start * vectors.cols);
    }
    return vectors;
  }
  return { run, release: program.release };
}

/** The same for one call, after which no memory is held. */
export async function vectorsOf(model: Trainable, sequences: readonly Sequence[], options: RunOptions) {
  const { run, release } = await vectorizer(model, options.threads);
  return run(sequences, options).finally(release);
}
