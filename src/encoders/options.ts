import { z } from "zod";
import { runOptions, wordListOptions } from "../core/options.ts";
import { POOLINGS } from "./transformer/pooling.ts";

/** How to run a transformer. */
export const transformerOptions = z.strictObject({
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

export const loadOptions = transformerOptions.extend({
  /** Keep a transformer's vectors on disk, and reuse them: in the user's cache folder, or in the folder named. */
  cache: z.union([z.boolean(), z.string().min(1)]).default(false),
  /** Use only what is on this machine, and download nothing. */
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
