import { setImmediate } from "node:timers/promises";
import { compileLoss } from "../compute/gradients/loss.ts";
import { copyWeights, type Network, type Weights } from "../compute/gradients/network.ts";
import type { Value } from "../compute/graph.ts";
import type { Feeds } from "../compute/onnx.ts";
import { InputError } from "../core/errors.ts";
import { message } from "../core/messages/message.ts";
import type { Message } from "../core/messages/wording.ts";
import { randomSource, scramble } from "../core/random.ts";
import { notify, type RunOptions } from "../core/run.ts";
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
  /** Whether the present weights are ruined in a way that the loss may not show. Such weights are never saved. */
  hasCollapsed?(): Promise<boolean>;
  /** Whether one batch's loss can be many times another's, so that a climb means nothing. */
  readonly isUneven?: boolean;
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

/** The recent loss is a mean of about this many steps. */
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
  if (resumed)
    notify({ onNote }, "checkpoint.resuming", { step: place.step, steps, folder: checkpoints.folder });

  async function judge(): Promise<void> {
    const score = await lesson.score?.();
    if (score === undefined) return;
    notify({ onNote }, "training.devScore", { step: place.step, score });
    if (!(score > (place.best?.score ?? -Infinity))) return;
    place.best = { step: place.step, score };
    assign(best, weights);
  }

  async function checkWeights(): Promise<void> {
    if (await lesson.hasCollapsed?.())
      throw divergence(message("training.collapsed", { step: place.step }), plan, savedStep);
  }

  async function save(): Promise<void> {
    await checkWeights();
    if (!checkpoints) return;
    await saveCheckpoint(checkpoints, place, state);
    savedStep = place.step;
  }

  const loss = await compileLoss(weights, lesson.loss, plan.threads);
  const examplesAt = batchOrder(lesson.examples, plan.batchSize, seed);
  const progressAt = meter(place.step, steps);
  try {
    while (place.step < steps) {
      const { step } = place;
      // Scoring is slow, so it follows the save. A run that resumes here scores again, to the same effect.
      if (step % checkEvery === 0) await judge();
      // An abort can arrive only when the event loop turns.
      await setImmediate();
      signal?.throwIfAborted();

      const [examples, stepSeed] = [examplesAt(step), scramble(scramble(seed + 1) + step)];
      const found = await loss.evaluate(lesson.batch(examples, randomSource(stepSeed)), stepSeed);
      track(place, found.loss);
      const isSound = Number.isFinite(found.loss) && (lesson.isUneven || !hasClimbed(place));
      if (!isSound || !optimizer.update(found.gradients, step + 1, plan.rate * schedule(step, steps))) {
        const [from, to] = [place.firstLoss, place.recentLoss].map((value) => value.toPrecision(3));
        throw divergence(message("training.lossClimbed", { step: step + 1, from, to }), plan, savedStep);
      }
      await lesson.afterStep?.(examples, step);
      place.step++;
      plan.onProgress?.(progressAt(place.step, place.recentLoss));
      if (place.step % checkEvery === 0 && place.step < steps) await save();
    }
    await judge();
    // Weights that an earlier check chose have passed already.
    if ((place.best?.step ?? steps) === steps) await checkWeights();
  } catch (error) {
    if (checkpoints && signal?.aborted && error === signal.reason && place.step > 0) {
      notify({ onNote }, "checkpoint.keeping", { step: place.step, folder: checkpoints.folder });
      if (savedStep !== place.step) await save();
    }
    throw error;
  } finally {
    await loss.release();
  }
  if (place.best) assign(weights, best);
  return place;
}

function track(place: Place, loss: number): void {
  const share = 1 / Math.min(WINDOW, place.step + 1);
  place.recentLoss += share * (loss - place.recentLoss);
  // Two batches say more than one, unless a rate that is far too high has spoilt the second.
  if (place.step === 0) place.firstLoss = loss;
  if (place.step === 1) place.firstLoss = Math.min(place.firstLoss, place.recentLoss);
}

const hasClimbed = ({ firstLoss, recentLoss }: Place) =>
  recentLoss >= firstLoss + Math.max(1.5, Math.abs(firstLoss));

function divergence(how: Message, { rate, checkpoints }: Plan, savedStep?: number): InputError {
  const kept =
    savedStep && checkpoints
      ? message("training.keptStep", { step: savedStep, folder: checkpoints.folder })
      : undefined;
  return new InputError("training.diverged", { how, rate, kept });
}

function under(prefix: string, weights: Weights = {}): Weights {
  return Object.fromEntries(Object.entries(weights).map(([name, tensor]) => [`${prefix}/${name}`, tensor]));
}

function assign(target: Weights, source: Weights): void {
  for (const [name, { data }] of Object.entries(target)) data.set(source[name].data);
}
