import { z } from "zod";
import { runOptions, wordListOptions } from "../core/options.ts";
import { POOLINGS } from "./transformer/pooling.ts";

export const encoderModel = z
  .string()
  .min(1)
  .optional()
  .meta({ title: "name", description: "the model to use, if the encoder is a server's URL" });

/** How to run a transformer, here or on a server. */
export const transformerOptions = z.strictObject({
  encoderModel,
  chunkTokens: z
    .int()
    .min(32)
    .optional()
    .describe("send a server about this many tokens of a text at a time (default: 240)"),
  pooling: z.enum(POOLINGS).optional().describe("by default the model's own, or else first-last-avg"),
  precision: z
    .enum(["fp32", "int8"])
    .optional()
    .describe("by default int8 where that is accurate for the model"),
  longTexts: z
    .enum(["cover", "cut"])
    .optional()
    .describe("average the chunks of a long text (default), or drop its end"),
  queryPrompt: z
    .string()
    .optional()
    .meta({ title: "text", description: "put before each query (default: the model's own)" }),
  documentPrompt: z
    .string()
    .optional()
    .meta({ title: "text", description: "put before each document (default: the model's own)" }),
});

export const encodeOptions = z.object({ role: z.enum(["document", "query"]).default("document") });

export const loadOptions = transformerOptions.extend({
  /** Keep a transformer's vectors on disk, and reuse them: in the user's cache folder, or in the folder named. */
  cache: z.union([z.boolean(), z.string().min(1)]).default(false),
  /** Download nothing, and ask no server that only a saved model names. */
  offline: z.boolean().optional(),
  /** Texts like those to be encoded, by whose language "neural" chooses its model. */
  sample: z.custom<readonly string[]>(Array.isArray, "expected an array of texts").optional(),
  ...wordListOptions,
  ...runOptions,
});

export type LoadOptions = z.input<typeof loadOptions>;
export type LoadSettings = z.output<typeof loadOptions>;

/** What it takes to load an encoder again. */
export const sourceSchema = z.object({ name: z.string(), ...transformerOptions.shape, ...wordListOptions });

export type Source = z.output<typeof sourceSchema>;
