import { integerTensor } from "../compute/graph.ts";
import { parseOptions } from "../core/options.ts";
import { notify } from "../core/run.ts";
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
  if (name !== encoder) notify({ onNote }, "training.startingFrom", { model: name });
  const model = fillingBlanks(await openWriter(name, settings.pooling, settings));
  if (model.isHeadNew) notify({ onNote }, "simbert.noHead", { model: name });
  const sequencer = new Sequencer(model);
  const data = await tokenizePairs(
    pairs,
    sequencer,
    Math.min(settings.maxTokens, sequencer.roomInPair),
    settings,
  );
  const lesson = simbertLesson(model, data, settings.dropout);
  const course = { kind: "simbert", model, data, lesson };
  return fineTune({ ...course, defaults: DEFAULTS, textsPerExample: 4 }, settings);
}

/**
 * A pretrained head names the token at its own position. SimBERT retrains it to name the next, which takes many
 * thousands of steps, and until then it stutters. Asked about a blank, as in s2s-ft (Bao et al., 2021), it can write at once.
 */
function fillingBlanks(model: Writer): Writer {
  return model.isHeadNew ? model : { ...model, blank: model.vocabulary["[MASK]"] };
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
      const seconds = partners.map((partner) => data.tokens[texts[partner]]);
      const sequences = texts.map((text, at) =>
        model.blank === undefined
          ? sequencer.sequence(data.tokens[text], seconds[at])
          : sequencer.withBlanks(data.tokens[text], seconds[at], model.blank),
      );
      const isWriter = sequences.flatMap(({ ids, firstLength, blanks }) =>
        ids.map((_, at) =>
          blanks ? at >= ids.length - blanks : at >= firstLength - 1 && at < ids.length - 1,
        ),
      );
      return {
        ...batchFeeds(model, sequences),
        ...contrastFeeds(texts, texts, partners),
        writers: integerTensor(isWriter.flatMap((is, token) => (is ? token : []))),
        written: integerTensor(seconds.flatMap((ids) => [...ids, ...model.tokenizer.after])),
      };
    },
  };
}
