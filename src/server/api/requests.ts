import { z } from "zod";
import { textOptions } from "../../core/options.ts";
import { readOptions } from "../../io/options.ts";
import { keywordOptions } from "../../keywords/options.ts";
import { eventOptions, matchOptions } from "../../matching/options.ts";
import { summaryOptions } from "../../summary/options.ts";
import { topicOptions } from "../../topics/options.ts";
import { analysisFlags } from "../../topics/views/analyses.ts";

type Free = string | undefined;
/** The options that are numbers, switches or one of a few names. */
type Closed<Shape extends z.core.$ZodShape> = {
  [Name in Exclude<keyof Shape, "threads"> as Free extends z.input<Shape[Name]>
    ? never
    : z.input<Shape[Name]> extends number | boolean | Free
      ? Name
      : never]: Shape[Name];
};

/**
 * The options of a job that a request may set: its flags that are numbers, switches or one of a few names. Free text
 * could name a file or a model, so each such option is let in by hand.
 */
function closedOptions<Shape extends z.core.$ZodShape>({ shape }: z.ZodObject<Shape>): Closed<Shape> {
  const fields = Object.entries(shape as Record<string, unknown> as Record<string, z.ZodType>);
  const closed = fields.flatMap(([name, field]) => {
    const type = field instanceof z.ZodDefault || field instanceof z.ZodOptional ? field.unwrap() : field;
    const isClosed = [z.ZodNumber, z.ZodBoolean, z.ZodEnum].some((kind) => type instanceof kind);
    if (!isClosed || !field.description || name === "threads") return [];
    // A switch that is on by default is described as its --no- flag.
    const isOn = field instanceof z.ZodDefault && field.def.defaultValue === true;
    return [[name, isOn ? field.describe(`false: ${field.description}`) : field]];
  });
  return Object.fromEntries(closed);
}

const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);

const document = z.union(
  [
    z.string(),
    z
      .object({
        text: z.string().nullable(),
        title: z.string().nullish(),
        id: z
          .union([z.string(), z.number()])
          .nullish()
          .transform((id) => id ?? undefined)
          .optional(),
        date: z.union([z.string(), z.number()]).nullish(),
      })
      .catchall(cell),
  ],
  "expected a string, or { text, title?, id?, date? } with no nested values",
);

const documents = z.array(document).min(1);

const wordLists = {
  stopWords: textOptions.stopWords.describe("words to ignore"),
  dictionary: textOptions.dictionary.describe("terms to keep whole"),
};

const encoder = z
  .enum(["lsa", "tfidf", "server"])
  .optional()
  .describe("server is the one that `serve --encoder` names");

export const keywordsRequest = z.strictObject({ documents, ...closedOptions(keywordOptions), ...wordLists });

export const summariesRequest = z.strictObject({
  documents,
  ...closedOptions(summaryOptions),
  query: summaryOptions.shape.query,
  together: z.boolean().default(false).describe("one summary of all: each document lists its part"),
  encoder,
  ...wordLists,
});

export const embeddingsRequest = z.strictObject({
  input: z.union([z.string(), z.array(z.string()).min(1)], "expected a text or some texts, not token ids"),
  model: z.string().nullish().describe("ignored: the server has one encoder"),
  encoding_format: z.enum(["float", "base64"]).nullish(),
  dimensions: z.int().nullish().describe("must be the encoder's own"),
  user: z.string().nullish().describe("ignored"),
  role: z.enum(["document", "query"]).default("document").describe("some models put a prompt before a query"),
});

export const matchRequest = z.strictObject({
  pairs: z.array(z.strictObject({ a: document, b: document })).min(1),
  ...closedOptions(matchOptions),
  ...wordLists,
});

export const eventsRequest = z.strictObject({ documents, ...closedOptions(eventOptions), ...wordLists });

export const assignRequest = z.strictObject({ documents });

const { textField, titleField, idField, dateField, encoding, sheet, delimiter } = readOptions.shape;

export const readingRequest = z.strictObject({
  ...{ textField, titleField, idField, dateField, encoding, sheet, delimiter },
  ...closedOptions(readOptions),
});

export const jobRequest = z.strictObject({
  documents: documents.optional(),
  upload: z.string().optional().describe("the id of an upload, in place of documents; the job uses it up"),
  reading: readingRequest.optional().describe("how to read the upload"),
  name: z.string().max(200).optional().describe("the report's title"),
  ...closedOptions(topicOptions),
  encoder,
  seedWords: topicOptions.shape.seedWords.describe("lists of words, each of which gets a topic"),
  ...wordLists,
  trends: z.boolean().default(true).describe("false: ignore the documents' dates"),
  ...closedOptions(analysisFlags),
  by: analysisFlags.shape.by,
  labelField: analysisFlags.shape.labelField,
});

const revision = z.string().optional().describe("refuse with 409 unless this is still the job's revision");

export const editRequest = z.strictObject({
  rename: z
    .record(z.string().regex(/^\d+$/), z.string().max(200))
    .optional()
    .describe("new labels, by topic id"),
  merge: z
    .array(z.array(z.int()).min(2))
    .min(1)
    .optional()
    .describe("groups of topic ids; each becomes one topic"),
  topics: topicOptions.shape.topics.describe(
    "fewer merges the most alike; more fits again, without your edits",
  ),
  revision,
});

export const undoRequest = z.strictObject({ revision });

export type Reading = z.output<typeof readingRequest>;
export type JobSettings = Omit<z.output<typeof jobRequest>, "documents" | "upload">;
export type Edit = z.output<typeof editRequest>;
