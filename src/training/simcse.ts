import { denseWeights } from "../compute/gradients/network.ts";
import { integerTensor } from "../compute/graph.ts";
import { range } from "../core/arrays.ts";
import { parseOptions } from "../core/options.ts";
import { notify } from "../core/run.ts";
import { neuralModelFor } from "../encoders/neural.ts";
import { TrainableLayers } from "../encoders/transformer/trainable/layers.ts";
import { openTrainable, type Trainable } from "../encoders/transformer/trainable/model.ts";
import { Sequencer } from "../encoders/transformer/trainable/sequences.ts";
import { batchFeeds, sentenceVectors } from "../encoders/transformer/trainable/vectors.ts";
import { contrastFeeds, contrastiveLoss } from "./contrast.ts";
import { positivePairs, sentencePairs } from "./examples.ts";
import { checkDestination, fineTune, type Trained, threadsOf } from "./fine-tune.ts";
import type { Lesson } from "./loop.ts";
import { type MomentumQueue, momentumQueue, repeatTokens } from "./momentum.ts";
import {
  type FineTuningOptions,
  type FineTuningSettings,
  fineTuningOptions,
  type TextPair,
} from "./options.ts";
import { type Tokenized, tokenizePairs } from "./tokenized.ts";

const TEMPERATURE = 0.05;
/** The paper's rate of 3e-5 is for 15,000 steps. */
export const DEFAULTS = { batchSize: 64, rate: 1e-4, epochs: 1, mostSteps: 300 };
/** A sentence encoder has more to forget than to learn. */
const GENTLE_RATE = 2e-5;

/** SimCSE (Gao, Yao and Chen, 2021): unsupervised from texts, or supervised from pairs that mean the same. */
export async function trainSimcse(
  examples: readonly string[] | readonly TextPair[],
  options: FineTuningOptions,
): Promise<Trained> {
  const settings = parseOptions(fineTuningOptions, options);
  return isPaired(examples)
    ? learn("simcse", positivePairs(examples, settings), true, settings)
    : learn("simcse", sentencePairs(examples, settings.minScore), false, settings);
}

/** ESimCSE (Wu et al., 2022): unsupervised SimCSE with repeated words, and more negatives from a momentum encoder. */
export async function trainEsimcse(texts: readonly string[], options: FineTuningOptions): Promise<Trained> {
  const settings = parseOptions(fineTuningOptions, options);
  return learn("esimcse", sentencePairs(texts, settings.minScore), false, settings);
}

const isPaired = (examples: readonly unknown[]): examples is readonly TextPair[] =>
  typeof examples?.[0] === "object";

async function learn(
  kind: string,
  pairs: readonly TextPair[],
  isSupervised: boolean,
  settings: FineTuningSettings,
) {
  await checkDestination(settings, kind);
  const { encoder = "neural", pooling, maxTokens, seed } = settings;
  const name = encoder === "neural" ? neuralModelFor(pairs.map(({ a }) => a)) : encoder;
  if (name !== encoder) notify(settings, "training.startingFrom", { model: name });
  const start = await openTrainable(name, pooling, "last-avg", settings);
  const model = withProjector(start, seed);
  const sequencer = new Sequencer(model);
  const data = await tokenizePairs(pairs, sequencer, Math.min(maxTokens, sequencer.room), settings);
  const queue = kind === "esimcse" ? await momentumQueue(model, data, seed, threadsOf(settings)) : undefined;
  const lesson = simcseLesson(model, data, settings.dropout, queue);
  const textsPerExample = pairs[0].negative ? 3 : 2;
  const isEncoder = start.config.pooling !== undefined;
  if (isEncoder && !isSupervised) {
    notify(settings, "training.alreadyTrained", { model: name });
  }
  const defaults = { ...DEFAULTS, epochs: isSupervised ? 3 : 1, ...(isEncoder && { rate: GENTLE_RATE }) };
  return fineTune(
    { kind, model: isSupervised ? model : start, data, lesson, defaults, textsPerExample },
    settings,
  ).finally(queue?.release);
}

/** The paper passes a plain checkpoint's first token through a new layer, and keeps that only after supervision. */
function withProjector(model: Trainable, seed: number): Trainable {
  if (model.pooling !== "cls" || model.config.pooling) return model;
  const { hidden } = model.architecture;
  const weights = { ...model.weights, ...denseWeights("projector", hidden, hidden, seed) };
  return { ...model, weights, head: [{ name: "projector", tanh: true }] };
}

/** A batch is its anchors, then their partners, then any hard negatives. */
export function simcseLesson(
  model: Trainable,
  data: Tokenized,
  dropout: number,
  queue?: MomentumQueue,
): Lesson {
  const sequencer = new Sequencer(model);
  return {
    weights: model.weights,
    examples: data.pairs.length,
    state: queue?.state,
    afterStep: queue?.advance,
    loss(network) {
      const states = new TrainableLayers(network, model.architecture, dropout).lastStates();
      const vectors = sentenceVectors(network, model, states);
      const [anchors, others] = ["anchors", "others"].map((rows) =>
        network.rows(vectors, network.input(rows, "int64")),
      );
      const candidates = queue ? network.concat([others, network.input("queue")], 0) : others;
      return contrastiveLoss(network, anchors, candidates, 1 / TEMPERATURE);
    },
    batch(examples, random) {
      const pairs = examples.map((example) => data.pairs[example]);
      const anchors = pairs.map(({ a }) => a);
      const others = [...pairs.map(({ b }) => b), ...pairs.flatMap(({ negative }) => negative ?? [])];
      const vary = (tokens: readonly number[]) =>
        queue ? repeatTokens(tokens, sequencer.room, random) : tokens;
      const tokens = [
        ...anchors.map((text) => data.tokens[text]),
        ...others.map((text) => vary(data.tokens[text])),
      ];
      const rows = range(tokens.length);
      return {
        ...batchFeeds(
          model,
          tokens.map((each) => sequencer.sequence(each)),
        ),
        ...contrastFeeds(anchors, [...others, ...(queue?.texts.data ?? [])], range(anchors.length)),
        anchors: integerTensor(rows.slice(0, anchors.length)),
        others: integerTensor(rows.slice(anchors.length)),
        ...(queue && { queue: queue.vectors }),
      };
    },
  };
}
