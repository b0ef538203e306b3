import { z } from "zod";
import { runOptions, wordListOptions } from "../core/options.ts";
import { encoderChoice, encoderModel } from "../encoders/choice.ts";
import { DATE_ORDERS } from "../text/dates/written.ts";
import type { Document } from "../text/document.ts";
import { designOptions, type Matcher } from "./model/matcher.ts";

const isMatcher = (value: unknown) =>
  typeof value === "object" && value !== null && "design" in value && "weights" in value;

const { seed, ...unseeded } = runOptions;

const judging = {
  level: z
    .enum(["event", "story"])
    .optional()
    .describe("one happening, or a running story with its sequels (default: event)"),
  /** A matcher of your own, or its folder, in place of the built-in one for the level. */
  model: z
    .custom<string | Matcher>(
      (value) => isMatcher(value) || (typeof value === "string" && value !== ""),
      "expected a matcher or its folder",
    )
    .optional()
    .meta({ title: "folder", description: "a matcher that `train matcher` saved" }),
  threshold: z.number().gt(0).lt(1).default(0.5).describe("the least score that is a match"),
  ...wordListOptions,
  ...unseeded,
};

export const matchOptions = z.strictObject({
  ...judging,
  evidence: z.boolean().default(true).describe("give only the scores, without concepts and sentences"),
});

export const eventOptions = z.strictObject({
  ...judging,
  days: z
    .number()
    .min(0)
    .optional()
    .describe("never pair articles dated further apart (default: 7 for events, no limit for stories)"),
  dateOrder: z.enum(DATE_ORDERS).optional().describe("how to read dates such as 05/01/24"),
});

export const conceptOptions = z.strictObject({
  communities: designOptions.shape.communities,
  oneConcept: designOptions.shape.oneConcept,
  ...wordListOptions,
});

export const matcherTrainingOptions = z.strictObject({
  ...designOptions.shape,
  /** Adds the Siamese encoder, over the vectors that this gives single words. */
  wordVectors: encoderChoice.optional(),
  /** Adds the cosine of the whole articles' vectors. */
  encoder: encoderChoice.optional(),
  encoderModel,
  /** Pairs that choose the best epoch and calibrate the scores. By default a fifth of the pairs is held out. */
  dev: z.custom<readonly LabelledPair[]>(Array.isArray, "expected an array of pairs").optional(),
  epochs: z.int().min(1).max(1000).default(10).describe("passes over the pairs"),
  ...wordListOptions,
  seed,
  ...unseeded,
});

export interface Pair {
  readonly a: Document;
  readonly b: Document;
}

export interface LabelledPair extends Pair {
  /** Whether they match. */
  readonly label: boolean | 0 | 1;
}

export type MatchOptions = z.input<typeof matchOptions>;
export type EventOptions = z.input<typeof eventOptions>;
export type EventSettings = z.output<typeof eventOptions>;
export type ConceptOptions = z.input<typeof conceptOptions>;
export type MatcherTrainingOptions = z.input<typeof matcherTrainingOptions>;
