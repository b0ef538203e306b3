import { z } from "zod";
import { runOptions } from "../core/options.ts";

export const paraphraseOptions = z.strictObject({
  encoder: z
    .string()
    .min(1)
    .meta({ title: "name", description: "a SimBERT model: a folder, or a name on the hub" }),
  top: z.int().min(1).default(10).describe("most paraphrases to give"),
  samples: z.int().min(1).max(500).default(12).describe("how many to write before choosing"),
  ...runOptions,
});

export type ParaphraseOptions = z.input<typeof paraphraseOptions>;
