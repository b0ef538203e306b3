import { z } from "zod";
import { runOptions } from "../core/options.ts";
import { TRAINED_POOLINGS } from "../encoders/transformer/pooling.ts";

const text = z.string();

export const pairSchema = z.object({
  a: text,
  b: text,
  negative: text.optional(),
  score: z.number().optional(),
});

/** Two texts, with perhaps a third that does not mean the same, or a score of how alike they are. */
export type TextPair = z.input<typeof pairSchema>;

/** What every trainer takes. Each has its own defaults. */
export const trainingOptions = z.strictObject({
  /** Held-out pairs, by which the best weights are kept. */
  dev: z.array(pairSchema).readonly().optional(),
  epochs: z.int().min(1).max(1000).optional().describe("passes over the data"),
  steps: z.int().min(1).optional().describe("batches to learn from, in place of --epochs"),
  batchSize: z.int().min(2).max(4096).optional().describe("examples in a step"),
  rate: z.number().positive().max(1).optional().describe("highest learning rate"),
  checkEvery: z.int().min(1).default(100).describe("steps between dev scores, and between checkpoints"),
  ...runOptions,
});

export const fineTuningOptions = trainingOptions.extend({
  encoder: z.string().min(1).optional().meta({ title: "name", description: "the transformer to start from" }),
  /** The folder to save the model in. Until then, checkpoints go to the same name plus ".checkpoint". */
  out: z.string().min(1),
  pooling: z.enum(TRAINED_POOLINGS).optional().describe("how to make one vector of the tokens"),
  maxTokens: z.int().min(4).max(512).default(64).describe("tokens of each text to learn from"),
  dropout: z.number().min(0).max(0.9).default(0.1).describe("share of activations to drop"),
  minScore: z
    .number()
    .optional()
    .describe("least score of a pair to learn from (default: top fifth of the scale)"),
});

export type FlowOptions = z.input<typeof trainingOptions>;
export type TrainingSettings = z.output<typeof trainingOptions>;
export type FineTuningOptions = z.input<typeof fineTuningOptions>;
export type FineTuningSettings = z.output<typeof fineTuningOptions>;
