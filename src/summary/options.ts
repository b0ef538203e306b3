import { z } from "zod";
import { OptionError, parseOptions, textOptions, unseededOptions } from "../core/options.ts";
import { encoderChoice, encoderModel } from "../encoders/choice.ts";

export const summaryOptions = z.strictObject({
  sentences: z.int().min(1).optional().describe("length in sentences (default: 3)"),
  words: z.int().min(1).optional().describe("length in words, at most"),
  characters: z.int().min(1).optional().describe("length in characters, at most"),
  ratio: z
    .number()
    .gt(0)
    .max(1)
    .optional()
    .describe("length as a share of the number of sentences, such as 0.2"),
  query: z.string().optional().meta({ title: "text", description: "prefer sentences about this" }),
  similarity: z
    .enum(["tfidf", "overlap", "bm25"])
    .optional()
    .describe("how to compare sentences (default: tfidf)"),
  /** Compare sentences by this encoder's vectors instead. */
  encoder: encoderChoice.optional(),
  encoderModel,
  ...textOptions,
  ...unseededOptions,
});

export type SummaryOptions = z.input<typeof summaryOptions>;
export type SummarySettings = z.output<typeof summaryOptions>;

export function parseSummaryOptions(options: SummaryOptions): SummarySettings {
  const settings = parseOptions(summaryOptions, options);
  const [length, second] = (["sentences", "words", "characters", "ratio"] as const).filter(
    (name) => settings[name],
  );
  if (second) throw new OptionError(second, "summary.twoLengths", { length });
  if (settings.similarity && settings.encoder) throw new OptionError("similarity", "summary.withEncoder");
  return settings;
}
