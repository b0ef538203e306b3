import { z } from "zod";
import { InputError } from "../core/errors.ts";
import type { Matrix } from "../core/matrix.ts";
import { OptionError, parseOptions, runOptions, textOptions } from "../core/options.ts";
import { encoderChoice, encoderModel } from "../encoders/choice.ts";
import { codebookOption } from "./coding/codebook.ts";
import { llmOf, namerOptions } from "./name/namer/options.ts";
import { columnList } from "./views/column-list.ts";

type Labeller = (topic: {
  label: string;
  words: { text: string }[];
  summary: string[];
}) => string | Promise<string>;

const isMatrix = (value: unknown) => typeof value === "object" && value !== null && "data" in value;

export const topicOptions = z.strictObject({
  method: z
    .enum(["clusters", "lda", "nmf", "top2vec", "word-clusters", "ctm"])
    .default("clusters")
    .describe("how to find the topics"),
  /** "lsa" by default. */
  encoder: encoderChoice.optional(),
  encoderModel,
  /** Your own vectors, a row a document, in place of an encoder. */
  vectors: z.custom<Matrix>(isMatrix, "expected { rows, cols, data }").optional(),
  topics: z.int().min(1).max(1000).optional().describe("find exactly this many topics"),
  detail: z.enum(["broad", "fine"]).optional().describe("find fewer or more topics than usual"),
  unit: z
    .enum(["document", "passage"])
    .optional()
    .describe("give a topic to each document (default), or to each sentence or clause"),
  where: z
    .preprocess((given) => (typeof given === "string" ? [given] : given), z.array(z.string()))
    .optional(),
  keepOutliers: z.boolean().default(false).describe("leave documents in sparse regions without a topic"),
  preset: z.enum(["bertopic"]).optional().describe("use BERTopic's UMAP, HDBSCAN and c-TF-IDF settings"),
  minTopicSize: z
    .int()
    .min(2)
    .optional()
    .describe("fewest documents in a cluster of the preset (default: 10)"),
  words: z.int().min(1).max(100).default(10).describe("words to list for each topic"),
  /** Columns of numbers, such as a rating, to sum up for each topic. */
  measure: columnList.optional(),
  /** The user's own codes: names, or `{ name, words?, description? }`. */
  codebook: codebookOption.optional(),
  codeField: z.string().min(1).optional().meta({
    title: "field",
    description: "a column in which some rows are coded already, with ; between codes",
  }),
  newTopics: z.boolean().default(true).describe("give only your own codes, and find no other topics"),
  /** Lists of words, each of which gets a topic. */
  seedWords: z.array(z.array(z.string()).min(1)).min(1).optional(),
  /** Names each topic in place of wenmai, for example by asking a language model. */
  label: z.custom<Labeller>((value) => typeof value === "function", "expected a function").optional(),
  ...namerOptions.shape,
  ...textOptions,
  ...runOptions,
});

export type TopicOptions = z.input<typeof topicOptions>;
export type TopicSettings = z.output<typeof topicOptions>;

const CODES = ["codebook", "codeField", "seedWords"] as const;

const CONFLICTS = [
  ["encoder", "vectors"],
  ["detail", "topics"],
  ["detail", "preset"],
  ...CODES.map((option) => [option, "preset"] as const),
] as const;

/** The options that would mean nothing to each method. */
const UNUSED: Record<TopicSettings["method"], readonly (keyof TopicSettings)[]> = {
  clusters: [],
  top2vec: ["preset", ...CODES],
  "word-clusters": ["preset", ...CODES, "keepOutliers"],
  ctm: ["preset", ...CODES, "keepOutliers"],
  lda: ["preset", ...CODES, "keepOutliers", "encoder", "vectors"],
  nmf: ["preset", ...CODES, "keepOutliers", "encoder", "vectors"],
};

export function parseTopicOptions(options: TopicOptions): TopicSettings {
  const settings = parseOptions(topicOptions, options);
  llmOf(settings);
  for (const [option, rival] of CONFLICTS)
    if (settings[option] && settings[rival]) throw new OptionError(option, "topics.conflict", { rival });
  const unused = UNUSED[settings.method].find((option) => settings[option]);
  if (unused) throw new OptionError(unused, "topics.notForMethod", { method: settings.method });
  if (settings.unit === "passage" && settings.vectors)
    throw new OptionError("vectors", "topics.conflict", { rival: "unit" });
  if (settings.minTopicSize && !settings.preset) throw new OptionError("minTopicSize", "topics.needsPreset");
  if (!settings.newTopics && !CODES.some((option) => settings[option]))
    throw new InputError("coding.needsCodes");
  return settings;
}
