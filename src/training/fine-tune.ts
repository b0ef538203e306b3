import { createHash } from "node:crypto";
import { availableParallelism, totalmem } from "node:os";
import { resolve } from "node:path";
import { sum } from "../core/arrays.ts";
import { OptionError } from "../core/options.ts";
import { runOf } from "../core/run.ts";
import { folderOf } from "../encoders/transformer/trainable/folder.ts";
import type { Trainable } from "../encoders/transformer/trainable/model.ts";
import { Sequencer } from "../encoders/transformer/trainable/sequences.ts";
import { vectorizer } from "../encoders/transformer/trainable/vectors.ts";
import { checkModelFolder, writeModelFolder } from "../io/models/write-folder.ts";
import { budgetFor, type Defaults } from "./budget.ts";
import { removeCheckpoint } from "./checkpoint.ts";
import { devSet } from "./dev.ts";
import { type Lesson, train } from "./loop.ts";
import type { FineTuningSettings } from "./options.ts";
import type { Tokenized } from "./tokenized.ts";

export interface Trained {
  readonly steps: number;
  /** The mean loss of the last steps. */
  readonly loss: number;
  /** With a dev set: the step whose weights were saved, and their score. */
  readonly best?: { readonly step: number; readonly score: number };
}

export interface Course {
  readonly kind: string;
  /** As it is to be saved. The lesson may have weights beside these. */
  readonly model: Trainable;
  readonly taskWeights?: readonly string[];
  readonly data: Tokenized;
  readonly lesson: Lesson;
  readonly defaults: Defaults;
  /** About how many texts a step reads for each example. */
  readonly textsPerExample: number;
}

/** Measured: what the backward pass needs of one dimension of one token in one block. */
const BYTES_KEPT = 140;

export const threadsOf = ({ threads }: { threads?: number }) => threads ?? availableParallelism();

/** Refuses, before any download, a folder that the model cannot be saved to. */
export async function checkDestination({ out, encoder }: FineTuningSettings, kind: string): Promise<void> {
  await checkModelFolder(out, kind);
  if (encoder && [resolve(out), checkpointFolder(out)].includes(resolve(encoder)))
    throw new OptionError("out", "would replace the model that training starts from. Name another folder.");
}

const checkpointFolder = (out: string) => `${resolve(out)}.checkpoint`;

/** Trains a transformer's own weights, and saves it. */
export async function fineTune(course: Course, settings: FineTuningSettings): Promise<Trained> {
  const { kind, model, data, lesson } = course;
  const budget = budgetFor(lesson.examples, settings, course.defaults);
  checkMemory(course, Math.min(budget.batchSize, lesson.examples));
  const { out, dev, checkEvery, seed, dropout } = settings;
  const identity = createHash("sha256").update(
    JSON.stringify([budget, model.pooling, checkEvery, seed, dropout, dev]),
  );
  for (const part of [...data.tokens, ...data.pairs]) identity.update(JSON.stringify(part));
  for (const weight of Object.values(lesson.weights)) identity.update(weight.data);
  const contents = () => folderOf(model, kind, course.taskWeights);
  const checkpoints = { folder: checkpointFolder(out), kind, identity: identity.digest("hex"), contents };

  const threads = threadsOf(settings);
  const score = dev && (await devScorer(model, settings));
  const plan = { ...budget, ...runOf(settings), threads, weightDecay: 0.01, checkEvery, checkpoints };
  const { step, recentLoss, best } = await train({ ...lesson, score }, plan);
  if (best?.step === 0)
    settings.onNote?.("No step beat the first dev score, so the weights are saved as they were.");
  await writeModelFolder(out, await contents());
  await removeCheckpoint(checkpoints.folder);
  return { steps: step, loss: recentLoss, ...(best && { best }) };
}

async function devScorer(model: Trainable, settings: FineTuningSettings): Promise<() => Promise<number>> {
  const dev = devSet(settings.dev ?? []);
  const sequencer = new Sequencer(model);
  const room = Math.min(settings.maxTokens, sequencer.room);
  const sequences = dev.texts.map((text) => sequencer.sequence(sequencer.tokensOf(text).slice(0, room)));
  const vectorsOf = await vectorizer(model, threadsOf(settings));
  return async () => dev.score(await vectorsOf(sequences));
}

/** Being killed for memory would say nothing of the remedy. */
function checkMemory({ model, data, textsPerExample }: Course, batchSize: number): void {
  const { hidden, blocks } = model.architecture;
  const tokens =
    batchSize * textsPerExample * (2 + sum(data.tokens.map((ids) => ids.length)) / data.tokens.length);
  const bytes = tokens * hidden * blocks.length * BYTES_KEPT;
  if (bytes < totalmem()) return;
  throw new OptionError(
    "batchSize",
    `of ${batchSize} needs about ${Math.ceil(bytes / 2 ** 30)} GB, more than this machine has. Make it smaller.`,
  );
}
