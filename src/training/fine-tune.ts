import { createHash } from "node:crypto";
import { realpath } from "node:fs/promises";
import { availableParallelism, totalmem } from "node:os";
import { resolve } from "node:path";
import { sum } from "../core/arrays.ts";
import { OptionError } from "../core/options.ts";
import { notify, runOf } from "../core/run.ts";
import { folderOf } from "../encoders/transformer/trainable/folder.ts";
import type { Trainable } from "../encoders/transformer/trainable/model.ts";
import { Sequencer } from "../encoders/transformer/trainable/sequences.ts";
import { vectorsOf } from "../encoders/transformer/trainable/vectors.ts";
import { checkModelFolder, writeModelFolder } from "../models/write-folder.ts";
import { budgetFor, checkEnough, type Defaults } from "./budget.ts";
import { type Identity, removeCheckpoint } from "./checkpoint.ts";
import { hasCollapsed } from "./collapse.ts";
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
  readonly data: Tokenized;
  readonly lesson: Lesson;
  readonly defaults: Defaults;
  /** About how many texts a step reads for each example. */
  readonly textsPerExample: number;
}

/** Measured: what the backward pass needs of one dimension of one token in one block. */
const BYTES_KEPT = 140;
/** In a smaller batch, one wrong pair can make the loss leap. */
const STEADY_BATCH = 16;

export const threadsOf = ({ threads }: { threads?: number }) => threads ?? availableParallelism();

/** Refuses, before any download, a folder that the model cannot be saved to. */
export async function checkDestination({ out, encoder }: FineTuningSettings, kind: string): Promise<void> {
  await checkModelFolder(out, kind);
  const [start, ...replaced] = await Promise.all(
    [encoder, out, checkpointFolder(out)].map((path) => path && realpath(path).catch(() => undefined)),
  );
  if (start && replaced.includes(start)) throw new OptionError("out", "training.replacesStart");
}

const checkpointFolder = (out: string) => `${resolve(out)}.checkpoint`;

/** Trains a transformer's own weights, and saves it. */
export async function fineTune(course: Course, settings: FineTuningSettings): Promise<Trained> {
  const { kind, model, data, lesson } = course;
  checkEnough(data.tokens.length, "knownTexts");
  const budget = budgetFor(lesson.examples, settings, course.defaults);
  checkMemory(course, Math.min(budget.batchSize, lesson.examples));
  const { out, dev, checkEvery } = settings;
  const contents = () => folderOf(model, kind);
  const identity = identityOf(course, { ...settings, ...budget });
  const checkpoints = { folder: checkpointFolder(out), kind, identity, contents };

  const threads = threadsOf(settings);
  const checks = {
    score: dev && devScorer(model, settings),
    hasCollapsed: () => hasCollapsed(model, data, threads),
    isUneven: budget.batchSize < STEADY_BATCH,
  };
  const plan = { ...budget, ...runOf(settings), threads, weightDecay: 0.01, checkEvery, checkpoints };
  const { step, recentLoss, best } = await train({ ...lesson, ...checks }, plan);
  if (best?.step === 0) notify(settings, "training.noGain");
  await writeModelFolder(out, await contents());
  await removeCheckpoint(checkpoints.folder);
  return { steps: step, loss: recentLoss, ...(best && { best }) };
}

function identityOf({ model, data, lesson }: Course, settings: FineTuningSettings): Identity {
  const { steps, batchSize, rate, checkEvery, seed, dropout, dev = [] } = settings;
  return {
    "starting model": digestOf(Object.values(lesson.weights).map((weight) => weight.data)),
    data: digestOf([...data.tokens, ...data.pairs]),
    "dev pairs": digestOf(dev),
    "batch size": batchSize,
    steps,
    rate,
    pooling: model.pooling,
    "steps between checks": checkEvery,
    seed,
    dropout,
  };
}

function digestOf(parts: readonly object[]): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part instanceof Float32Array ? part : JSON.stringify(part));
  return hash.digest("hex");
}

function devScorer(model: Trainable, settings: FineTuningSettings): () => Promise<number> {
  const dev = devSet(settings.dev ?? [], settings.onNote);
  const sequencer = new Sequencer(model);
  const room = Math.min(settings.maxTokens, sequencer.room);
  const sequences = dev.texts.map((text) => sequencer.sequence(sequencer.tokensOf(text).slice(0, room)));
  const run = { ...runOf(settings), threads: threadsOf(settings) };
  return async () => dev.score(await vectorsOf(model, sequences, run));
}

/** Being killed for memory would say nothing of the remedy. */
function checkMemory({ model, data, textsPerExample }: Course, batchSize: number): void {
  const { hidden, blocks } = model.architecture;
  const tokens =
    batchSize * textsPerExample * (2 + sum(data.tokens.map((ids) => ids.length)) / data.tokens.length);
  const bytes = tokens * hidden * blocks.length * BYTES_KEPT;
  if (bytes < totalmem()) return;
  throw new OptionError("batchSize", "training.tooMuchMemory", {
    size: batchSize,
    gigabytes: Math.ceil(bytes / 2 ** 30),
  });
}
