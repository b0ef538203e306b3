import { sum } from "../../core/arrays.ts";
import type { RunOptions } from "../../core/run.ts";
import { stepsPerEpoch } from "../../training/batches.ts";
import { train } from "../../training/loop.ts";
import type { Example } from "./example.ts";
import { feedsOf } from "./feeds.ts";
import type { Matcher, Reader } from "./matcher.ts";
import { compileMatcher, logOdds, newWeights, sigmoid } from "./network.ts";

export interface Labelled extends Example {
  readonly label: number;
}

const BATCH = 32;
/** A feature that never varied in training must not be magnified later. */
const LEAST_SPREAD = 0.05;
/** A few hundred pairs would otherwise be over before the weights had moved. */
const FEWEST_STEPS_PER_EPOCH = 40;

/** Trains a matcher. `dev` chooses among the epochs, and then calibrates the scores. */
export async function fitMatcher(
  given: readonly Labelled[],
  givenDev: readonly Labelled[],
  reader: Reader,
  { epochs, seed = 0, signal, onProgress }: { epochs: number } & RunOptions,
): Promise<Matcher> {
  const scaling = scalingOf(given);
  const [examples, dev] = [given, givenDev].map((some) =>
    some.map((example) => ({
      ...example,
      whole: example.whole.map((value, at) => (value - scaling[at].mean) / scaling[at].spread),
    })),
  );
  const matcher = { ...reader, weights: newWeights(reader, seed) };
  const calibrate = async () => bestScale(await logOddsOf(matcher, dev), dev);
  const checkEvery = Math.max(FEWEST_STEPS_PER_EPOCH, stepsPerEpoch(examples.length, BATCH));
  await train(
    {
      weights: matcher.weights,
      examples: examples.length,
      loss: (network) => network.binaryCrossEntropy(logOdds(network, reader), network.input("labels")),
      batch(chosen) {
        const batch = chosen.map((index) => examples[index]);
        const labels = { shape: [batch.length, 1], data: Float32Array.from(batch, ({ label }) => label) };
        return { ...feedsOf(batch, reader), labels };
      },
      score: async () => -(await calibrate()).loss,
    },
    {
      steps: epochs * checkEvery,
      checkEvery,
      batchSize: BATCH,
      rate: 0.003,
      weightDecay: 0.1,
      betas: [0.8, 0.999],
      clip: 5,
      seed,
      signal,
      onProgress,
    },
  );
  const { scale } = await calibrate();
  for (const { data } of [matcher.weights["output.weight"], matcher.weights["output.bias"]])
    data.set(data.map((value) => value * scale));
  absorb(scaling, matcher);
  return matcher;
}

/** Training sees the whole articles' features on one scale, without which it neglects those that vary little. */
function scalingOf(examples: readonly Example[]): { mean: number; spread: number }[] {
  return examples[0].whole.map((_, at) => {
    const values = examples.map(({ whole }) => whole[at]);
    const mean = sum(values) / values.length;
    const variance = sum(values.map((value) => (value - mean) ** 2)) / values.length;
    return { mean, spread: Math.sqrt(variance) + LEAST_SPREAD };
  });
}

/** Moves the scaling into the classifier, whose last inputs those features are. */
function absorb(scaling: ReturnType<typeof scalingOf>, { weights }: Matcher): void {
  const { shape, data } = weights["hidden.weight"];
  const biases = weights["hidden.bias"].data;
  for (let unit = 0; unit < biases.length; unit++) {
    for (const [at, { mean, spread }] of scaling.entries()) {
      const cell = (unit + 1) * shape[1] - scaling.length + at;
      data[cell] /= spread;
      biases[unit] -= data[cell] * mean;
    }
  }
}

export async function logOddsOf(matcher: Matcher, examples: readonly Example[]): Promise<number[]> {
  const judge = await compileMatcher(matcher);
  const all: number[] = [];
  for (let start = 0; start < examples.length; start += BATCH)
    all.push(...(await judge(examples.slice(start, start + BATCH))));
  return all;
}

/**
 * The factor on the log-odds that gives the least log loss (Guo et al., 2017). As in Platt's scaling, the labels
 * are softened by their number, so that a few pairs that were all judged right promise no certainty.
 */
function bestScale(
  logits: readonly number[],
  examples: readonly Labelled[],
): { scale: number; loss: number } {
  const doubt = 1 / (examples.length / 2 + 2);
  const targets = examples.map(({ label }) => (label ? 1 - doubt : doubt));
  const meanOf = (term: (logit: number, target: number) => number) =>
    sum(logits.map((logit, at) => term(logit, targets[at]))) / logits.length;
  let [low, high] = [0.01, 4];
  // The loss is convex in the factor, so its slope has one zero.
  while (high - low > 1e-3) {
    const middle = (low + high) / 2;
    if (meanOf((logit, target) => (sigmoid(middle * logit) - target) * logit) > 0) high = middle;
    else low = middle;
  }
  const softplus = (x: number) => Math.max(x, 0) + Math.log1p(Math.exp(-Math.abs(x)));
  return { scale: low, loss: meanOf((logit, target) => softplus(low * logit) - target * low * logit) };
}
