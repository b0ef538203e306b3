import { setImmediate } from "node:timers/promises";
import { compileLoss } from "../compute/gradients/loss.ts";
import { copyWeights, type Network, type Weights } from "../compute/gradients/network.ts";
import type { Value } from "../compute/graph.ts";
import type { Feeds } from "../compute/onnx.ts";
import { InputError } from "../core/errors.ts";
import { randomSource, scramble } from "../core/random.ts";
import type { RunOptions } from "../core/run.ts";
import { type AdamSettings, AdamW } from "./adamw.ts";
import { batchOrder } from "./batches.ts";
import { type Checkpoints, type Place, restoreCheckpoint, saveCheckpoint } from "./checkpoint.ts";
import { meter } from "./meter.ts";
import { type Schedule, warmThenFall } from "./schedules.ts";

/** What there is to learn. */
export interface Lesson {
  /** Training changes them in place. */
  readonly weights: Weights;
  readonly examples: number;
  loss(network: Network): Value;
  /** The inputs of the loss for some examples. All chance must come from `random`, so that a run can resume. */
  batch(examples: readonly number[], random: () => number): Feeds;
  afterStep?(examples: readonly number[], step: number): Promise<void>;
  /** Whatever else changes in training, and so belongs in a checkpoint. */
  readonly state?: Weights;
  /** Judges the present weights on held-out data; higher is better. The best weights are the result. */
  score?(): Promise<number>;
}

export interface Plan extends AdamSettings, RunOptions {
  readonly steps: number;
  readonly batchSize: number;
  readonly rate: number;
  /** `warmThenFall` by default. */
  readonly schedule?: Schedule;
  /** How many steps lie between scores, and between checkpoints. By default only the start and the end are scored. */
  readonly checkEvery?: number;
  readonly checkpoints?: Checkpoints;
  /** Of ONNX Runtime. The default is one, which suits a small network. */
  readonly threads?: number;
}

/** The first and the recent loss are means of about this many steps. */
const WINDOW = 8;

/** The one training loop. It leaves the best weights in the lesson, or without a score the last. */
export async function train(lesson: Lesson, plan: Plan): Promise<Place> {
  const { weights } = lesson;
  const { steps, seed = 0, schedule = warmThenFall, checkEvery = steps, checkpoints, signal, onNote } = plan;
  const optimizer = new AdamW(weights, plan);
  const best = lesson.score ? copyWeights(weights) : {};
  const state = { ...weights, ...optimizer.moments, ...under("best", best), ...under("state", lesson.state) };
  const resumed = checkpoints && (await restoreCheckpoint(checkpoints, state));
  const place = resumed ?? { step: 0, firstLoss: 0, recentLoss: 0 };
  let savedStep = resumed?.step;
  if (resumed) onNote?.(`Going on from step ${place.step} of ${steps}, as saved in ${checkpoints.folder}.`);

  async function judge(): Promise<void> {
    const score = await lesson.score?.();
    if (score === undefined) return;
    onNote?.(`Step ${place.step}: dev score ${score.toFixed(4)}.`);
    if (!(score > (place.best?.score ?? -Infinity))) return;
    place.best = { step: place.step, score };
    assign(best, weights);
  }

  async function save(): Promise<void> {
    if (!checkpoints || place.step === 0) return;
    await saveCheckpoint(checkpoints, place, state);
    savedStep = place.step;
  }

  if (!resumed) await judge();
  const loss = await compileLoss(weights, lesson.loss, plan.threads);
  const examplesAt = batchOrder(lesson.examples, plan.batchSize, seed);
  const progressAt = meter(place.step, steps);
  try {
    while (place.step < steps) {
      // An abort can arrive only when the event loop turns.
      await setImmediate();
      if (signal?.aborted && savedStep !== place.step) await save();
      signal?.throwIfAborted();

      const { step } = place;
      const [examples, stepSeed] = [examplesAt(step), scramble(scramble(seed + 1) + step)];
      const found = await loss.evaluate(lesson.batch(examples, randomSource(stepSeed)), stepSeed);
      const isSound = track(place, found.loss);
      if (!isSound || !optimizer.update(found.gradients, step + 1, plan.rate * schedule(step, steps)))
        throw divergence(place, plan, savedStep);
      await lesson.afterStep?.(examples, step);
      place.step++;
      plan.onProgress?.(progressAt(place.step, place.recentLoss));
      if (place.step % checkEvery === 0 || place.step === steps) await judge();
      if (place.step % checkEvery === 0 && place.step < steps) await save();
    }
  } finally {
    await loss.release();
  }
  if (place.best) assign(weights, best);
  return place;
}

/** Takes in a step's loss, and tells whether training is still sound: a collapsed model's loss is high, but finite. */
function track(place: Place, loss: number): boolean {
  const share = 1 / Math.min(WINDOW, place.step + 1);
  place.recentLoss += share * (loss - place.recentLoss);
  // The first steps of warming up change little, and a run that is far too fast has collapsed by the third.
  if (place.step < 2) place.firstLoss = place.recentLoss;
  return place.recentLoss < place.firstLoss + Math.max(1.5, Math.abs(place.firstLoss));
}

function divergence({ step, firstLoss, recentLoss }: Place, { rate, checkpoints }: Plan, savedStep?: number) {
  const kept = savedStep ? ` The model of step ${savedStep} is in ${checkpoints?.folder}.` : "";
  return new InputError(
    `Training diverged at step ${step + 1}: the loss went from ${firstLoss.toPrecision(3)} to ` +
      `${recentLoss.toPrecision(3)}. Try a rate below ${rate}.${kept}`,
  );
}

function under(prefix: string, weights: Weights = {}): Weights {
  return Object.fromEntries(Object.entries(weights).map(([name, tensor]) => [`${prefix}/${name}`, tensor]));
}

function assign(target: Weights, source: Weights): void {
  for (const [name, { data }] of Object.entries(target)) data.set(source[name].data);
}
