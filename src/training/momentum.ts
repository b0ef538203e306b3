/** What ESimCSE adds to SimCSE. */
import { copyWeights, filledTensor, type Weights } from "../compute/gradients/network.ts";
import type { Tensor } from "../compute/graph.ts";
import { range } from "../core/arrays.ts";
import { randomSource } from "../core/random.ts";
import { dimensionsOf, type Trainable } from "../encoders/transformer/trainable/model.ts";
import { Sequencer } from "../encoders/transformer/trainable/sequences.ts";
import { vectorizer } from "../encoders/transformer/trainable/vectors.ts";
import { shuffled } from "./batches.ts";
import type { Tokenized } from "./tokenized.ts";

const REPEATED_SHARE = 0.32;
const MOMENTUM = 0.995;
const QUEUE_LENGTH = 160;

/** Says some tokens twice, so that equal length no longer gives a partner away. */
export function repeatTokens(tokens: readonly number[], room: number, random: () => number): number[] {
  const most = Math.min(Math.max(2, Math.floor(REPEATED_SHARE * tokens.length)), room - tokens.length);
  const repeated = new Set(
    shuffled(range(tokens.length), random).slice(0, Math.floor(random() * (most + 1))),
  );
  return tokens.flatMap((token, at) => (repeated.has(at) ? [token, token] : token));
}

/** The latest sentences, with their vectors by a copy of the model that follows it slowly. */
export interface MomentumQueue {
  readonly texts: Tensor<Float32Array>;
  readonly vectors: Tensor<Float32Array>;
  readonly state: Weights;
  advance(examples: readonly number[]): Promise<void>;
  release(): Promise<void>;
}

/** It starts full, of random sentences, so that the loss means the same at every step. */
export async function momentumQueue(
  model: Trainable,
  { tokens, pairs }: Tokenized,
  seed: number,
  threads: number,
): Promise<MomentumQueue> {
  const follower = copyWeights(model.weights);
  const { run, release } = await vectorizer({ ...model, weights: follower }, threads);
  const sequencer = new Sequencer(model);
  const length = Math.min(QUEUE_LENGTH, pairs.length);
  const [texts, vectors] = [filledTensor([length]), filledTensor([length, dimensionsOf(model)])];

  async function enqueue(examples: readonly number[]): Promise<void> {
    const added = examples.slice(0, length).map((example) => pairs[example].a);
    const { data } = await run(added.map((text) => sequencer.sequence(tokens[text])));
    texts.data.copyWithin(added.length, 0).set(added);
    vectors.data.copyWithin(data.length, 0).set(data);
  }

  await enqueue(shuffled(range(pairs.length), randomSource(seed)));
  return {
    texts,
    vectors,
    state: { ...follower, texts, vectors },
    release,
    advance(examples) {
      for (const [name, { data }] of Object.entries(follower)) follow(data, model.weights[name].data);
      return enqueue(examples);
    },
  };
}

function follow(slow: Float32Array, fast: Float32Array): void {
  for (let i = 0; i < slow.length; i++) slow[i] += (1 - MOMENTUM) * (fast[i] - slow[i]);
}
