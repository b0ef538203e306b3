import { z } from "zod";
import { OptionError, parseOptions, textOptions, unseededOptions } from "../core/options.ts";

export const keywordOptions = z.strictObject({
  top: z.int().min(1).default(10).describe("keywords for each document"),
  method: z
    .enum(["phrases", "textrank", "jieba", "tfidf"])
    .default("phrases")
    .describe("how to rank; jieba is for Chinese only"),
  corpusStatistics: z
    .boolean()
    .optional()
    .describe("judge how rare a word is by these documents; holds them in memory"),
  window: z
    .int()
    .min(2)
    .max(100)
    .optional()
    .describe("textrank: link words fewer than this apart (default: 2)"),
  windowOver: z
    .enum(["all", "kept"])
    .optional()
    .describe("textrank: which words the window counts (default: all)"),
  direction: z
    .enum(["none", "forward", "backward"])
    .optional()
    .describe("textrank: of the links (default: none)"),
  weighted: z.boolean().optional().describe("textrank: weigh links by how often they occur"),
  tags: z
    .enum(["nouns-adjectives", "nouns", "nouns-verbs", "all"])
    .optional()
    .describe("textrank: the words to rank (default: nouns-adjectives)"),
  merge: z
    .enum(["runs", "adjacent", "none"])
    .optional()
    .describe("textrank: how the best words become phrases (default: runs)"),
  ...textOptions,
  ...unseededOptions,
});

export type KeywordOptions = z.input<typeof keywordOptions>;
export type KeywordSettings = z.output<typeof keywordOptions>;

const TEXTRANK_ONLY = ["window", "windowOver", "direction", "weighted", "tags", "merge"] as const;

export function parseKeywordOptions(options: KeywordOptions): KeywordSettings {
  const settings = parseOptions(keywordOptions, options);
  const stray = TEXTRANK_ONLY.find((option) => settings[option] !== undefined);
  if (stray && settings.method !== "textrank") throw new OptionError(stray, "keywords.needsTextRank");
  if (settings.corpusStatistics && (settings.method === "textrank" || settings.method === "jieba")) {
    throw new OptionError("corpusStatistics", "keywords.needsRarity");
  }
  return settings;
}
