import { integerTensor } from "../compute/graph.ts";
import { parseOptions } from "../core/options.ts";
import { plainModelFor } from "../encoders/neural.ts";
import { TrainableLayers } from "../encoders/transformer/trainable/layers.ts";
import { Sequencer } from "../encoders/transformer/trainable/sequences.ts";
import { batchFeeds, sentenceVectors } from "../encoders/transformer/trainable/vectors.ts";
import { nextTokenLogits, openWriter, type Writer } from "../encoders/transformer/trainable/writer.ts";
import { contrastFeeds, contrastiveLoss } from "./contrast.ts";
import { positivePairs } from "./examples.ts";
import { checkDestination, fineTune, type Trained } from "./fine-tune.ts";
import type { Lesson } from "./loop.ts";
import { type FineTuningOptions, fineTuningOptions, type TextPair } from "./options.ts";
import { type Tokenized, tokenizePairs } from "./tokenized.ts";

const SCALE = 30;
/** The original's rate of 2e-6 is for millions of pairs. */
const DEFAULTS = { batchSize: 16, rate: 1e-4, epochs: 5, mostSteps: 400 };

/** SimBERT (Su, 2020): one model learns both to write a text's paraphrase and to find it. */
export async function trainSimbert(
  examples: readonly TextPair[],
  options: FineTuningOptions,
): Promise<Trained> {
  const settings = parseOptions(fineTuningOptions, options);
  const pairs = positivePairs(examples, settings).map(({ a, b }) => ({ a, b }));
  await checkDestination(settings, "simbert");
  const { encoder = "neural", onNote } = settings;
  const name = encoder === "neural" ? plainModelFor(pairs.map(({ a }) => a)) : encoder;
  if (name !== encoder) onNote?.(`Starting from ${name}.`);
  const model = await openWriter(name, settings.pooling, settings);
  if (model.isHeadNew)
    onNote?.(`${name} has no head for predicting words, so writing will take long to learn.`);
  const sequencer = new Sequencer(model);
  const data = await tokenizePairs(
    pairs,
    sequencer,
    Math.min(settings.maxTokens, sequencer.roomInPair),
    settings,
  );
  const lesson = simbertLesson(model, data, settings.dropout);
  const course = { kind: "simbert", model, taskWeights: model.wordWeights, data, lesson };
  return fineTune({ ...course, defaults: DEFAULTS, textsPerExample: 4 }, settings);
}

/** Each pair is read in both orders, and each order's first text must find the other's. */
export function simbertLesson(model: Writer, data: Tokenized, dropout: number): Lesson {
  const sequencer = new Sequencer(model);
  return {
    weights: model.weights,
    examples: data.pairs.length,
    loss(network) {
      const layers = new TrainableLayers(network, model.architecture, dropout);
      const states = layers.lastStates();
      const logits = nextTokenLogits(
        network,
        layers,
        model,
        network.rows(states, network.input("writers", "int64")),
      );
      const vectors = sentenceVectors(network, model, states);
      const writing = network.crossEntropy(logits, network.input("written", "int64"));
      return network.addAll(writing, contrastiveLoss(network, vectors, vectors, SCALE));
    },
    batch(examples) {
      const texts = examples.flatMap((example) => [data.pairs[example].a, data.pairs[example].b]);
      const partners = texts.map((_, index) => index ^ 1);
      const sequences = texts.map((text, at) =>
        sequencer.sequence(data.tokens[text], data.tokens[texts[partners[at]]]),
      );
      const isWritten = sequences.flatMap(({ ids, firstLength }) => ids.map((_, at) => at >= firstLength));
      return {
        ...batchFeeds(model, sequences),
        ...contrastFeeds(texts, texts, partners),
        // Each token of a second part is predicted from the one before it.
        writers: integerTensor(isWritten.flatMap((is, token) => (is ? token - 1 : []))),
        written: integerTensor(sequences.flatMap(({ ids, firstLength }) => ids.slice(firstLength))),
      };
    },
  };
}
