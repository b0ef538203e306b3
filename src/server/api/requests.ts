import { z } from "zod";
import { textOptions } from "../../core/options.ts";
import { readOptions } from "../../io/options.ts";
import { keywordOptions } from "../../keywords/options.ts";
import { eventOptions, matchOptions } from "../../matching/options.ts";
import { summaryOptions } from "../../summary/options.ts";
import { EDITS, type Edit } from "../../topics/edit/options.ts";
import { topicOptions } from "../../topics/options.ts";
import { analysisFlags } from "../../topics/views/analyses.ts";
import { refusal } from "../refusal.ts";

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
  .enum(["lsa", "tfidf", "built-in", "server"])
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

const trends = z.boolean().default(true).describe("false: ignore the documents' dates");

export const previewRequest = readingRequest.extend({ trends, dateOrder: analysisFlags.shape.dateOrder });

export const jobRequest = z.strictObject({
  documents: documents.optional(),
  upload: z.string().optional().describe("the id of an upload, in place of documents; the job uses it up"),
  reading: readingRequest.optional().describe("how to read the upload"),
  name: z.string().max(200).optional().describe("the report's title"),
  ...closedOptions(topicOptions),
  encoder,
  seedWords: topicOptions.shape.seedWords.describe("lists of words, each of which gets a topic"),
  ...wordLists,
  codebook: topicOptions.shape.codebook.describe("your own codes, each of which becomes a topic"),
  codeField: z
    .string()
    .min(1)
    .optional()
    .describe("a column in which some rows are coded, with ; between codes"),
  llm: z.boolean().optional().describe("false: do not have the topics named by the model of `serve --llm`"),
  where: z.array(z.string()).optional().describe("conditions such as rating<3; other rows get no topic"),
  trends,
  ...closedOptions(analysisFlags),
  by: analysisFlags.shape.by,
  measure: analysisFlags.shape.measure,
  reportField: analysisFlags.shape.reportField,
  labelField: analysisFlags.shape.labelField,
});

const revision = z.string().optional().describe("refuse with 409 unless this is still the job's revision");

const { merge, split, move, correct, count } = EDITS;

/** The library's edits, each under a name of its own. */
export const editRequest = z.strictObject({
  rename: z.record(z.string(), z.string().max(200)).optional().describe("new labels, by topic key or id"),
  merge: z
    .array(merge.shape.groups.element.min(2))
    .min(1)
    .optional()
    .describe("groups of topic keys or ids; each becomes one topic"),
  split: split.omit({ type: true }).optional().describe("divides a topic, by default into two"),
  move: move.omit({ type: true }).optional().describe("gives documents a topic, and moves no others"),
  correct: correct.shape.corrections
    .optional()
    .describe("moves or confirms documents; the others then follow"),
  upload: z
    .string()
    .optional()
    .describe("the id of an upload of the labelled rows, with the topics that you corrected"),
  name: z
    .literal(true)
    .optional()
    .describe("has the model of `serve --llm` name the topics that nobody has named"),
  topics: count.shape.topics.optional().describe("fewer merges the most alike; more splits the broadest"),
  revision,
});

export const revisionRequest = z.strictObject({ revision });

/** An edit, or an upload that holds corrections. */
export type Change = Edit | { readonly type: "table"; readonly upload: string };

/** The edit that a request asks for. */
export function editOf(request: z.output<typeof editRequest>): Change {
  const { rename, merge, split, move, correct, upload, name, topics } = request;
  const labels = Object.entries(rename ?? {}).map(([topic, label]) => ({
    topic: /^\d+$/.test(topic) ? Number(topic) : topic,
    label,
  }));
  const given: (Change | undefined)[] = [
    rename && { type: "rename", labels },
    merge && { type: "merge", groups: merge },
    split && { type: "split", ...split },
    move && { type: "move", ...move },
    correct && { type: "correct", corrections: correct },
    upload === undefined ? undefined : { type: "table", upload },
    name && { type: "name" },
    topics === undefined ? undefined : { type: "count", topics },
  ];
  const [edit, another] = given.filter((each) => each !== undefined);
  if (edit && !another) return edit;
  throw refusal(400, "server.giveOne", { fields: Object.keys(editRequest.shape).slice(0, given.length) });
}

export type Reading = z.output<typeof readingRequest>;
export type JobSettings = Omit<z.output<typeof jobRequest>, "documents" | "upload">;
