// The web app takes its types from here, so this imports only zod.
import { z } from "zod";

const id = z.union([z.string(), z.number()]).describe("the document's own, or else its index");
const span = z
  .object({ text: z.string(), start: z.int(), end: z.int() })
  .describe("offsets count UTF-16 units");
const place = span.extend({
  inTitle: z.literal(true).optional().describe("set when the offsets are into the title"),
});
const sentence = place.extend({ score: z.number() });

export const notice = z.object({
  message: z.string().describe("in English"),
  code: z.string(),
  params: z.record(z.string(), z.unknown()).describe("the values in the message"),
  option: z.string().optional().describe("the option whose value was refused"),
});

const notes = {
  notes: z.array(z.string()).describe("choices that were made on your behalf"),
  noteDetails: z.array(notice).describe("the same, with their codes"),
};
const topic = z.object({
  id: z.int().describe("its place among the topics, which an edit may change"),
  key: z.string().describe("lasts through edits"),
  size: z.int(),
  label: z.string(),
  namedBy: z.string().optional().describe("who gave the label, if wenmai did not"),
  description: z.string().optional(),
  words: z.array(z.object({ text: z.string(), score: z.number() })),
});
const verdict = z.object({ topic: z.int().describe("-1 for none"), confidence: z.number() });
const stretch = z.object({ start: z.int(), end: z.int(), field: z.literal("title").optional() });
const assignment = verdict.extend({
  id,
  mentions: z.array(verdict.extend(stretch.shape)).optional().describe("where passages get topics"),
});
const figure = z.number().nullable();
const measure = z.looseObject({ count: z.int(), sum: z.number(), mean: figure, low: figure, high: figure });

export const errorResponse = z.object({
  error: notice.extend({ type: z.string(), param: z.string().nullable() }),
});

export const healthResponse = z.object({ status: z.literal("ok"), version: z.string() });

export const modelsResponse = z.object({
  object: z.literal("list"),
  data: z.array(
    z.object({ id: z.string(), object: z.literal("model"), created: z.int(), owned_by: z.string() }),
  ),
});

export const keywordsResponse = z.object({
  documents: z.array(
    z.object({
      id,
      keywords: z.array(
        z.object({
          text: z.string(),
          score: z.number(),
          spans: z.array(span),
          titleSpans: z.array(span).optional(),
        }),
      ),
    }),
  ),
});

export const summariesResponse = z.object({
  documents: z.array(z.object({ id, sentences: z.array(sentence) })),
});

export const embeddingsResponse = z.object({
  object: z.literal("list"),
  model: z.string(),
  data: z.array(
    z.object({
      object: z.literal("embedding"),
      index: z.int(),
      embedding: z.union([z.array(z.number()), z.string()]),
    }),
  ),
  usage: z
    .object({ prompt_tokens: z.int(), total_tokens: z.int() })
    .describe("an estimate: a token for each word or Chinese character"),
});

const evidence = z.array(place);
const mentions = z.object({ both: z.array(z.string()), a: z.array(z.string()), b: z.array(z.string()) });

const marks = z.array(
  z.object({ fact: z.string(), start: z.int(), end: z.int(), inTitle: z.literal(true).optional() }),
);

export const matchResponse = z.object({
  pairs: z.array(
    z.object({
      score: z.number().describe("the probability of a match"),
      match: z.boolean(),
      concepts: z.array(
        z.object({
          kind: z.string(),
          keywords: z.array(z.string()),
          weight: z.number(),
          agreement: z.number(),
          a: evidence,
          b: evidence,
        }),
      ),
      links: z
        .array(z.object({ source: z.int(), target: z.int(), weight: z.number() }))
        .describe("between concepts, by index"),
      facts: z.object({ names: mentions, numbers: mentions, dates: mentions }),
      marks: z.object({ a: marks, b: marks }).describe("where each article mentions the facts"),
    }),
  ),
  ...notes,
});

const described = {
  id: z.int(),
  size: z.int().describe("how many articles it has"),
  label: z.string(),
  keywords: z.array(z.string()),
  firstDate: z.string().optional(),
  lastDate: z.string().optional(),
};

export const eventsResponse = z.object({
  events: z.array(
    z.object({
      ...described,
      lead: z.int().describe("the index of the document that stands for it"),
      summary: z.array(z.object({ text: z.string(), document: z.int() })),
      story: z.int().describe("-1 for none"),
    }),
  ),
  stories: z.array(
    z.object({ ...described, events: z.array(z.int()).describe("in the order of their dates") }),
  ),
  documents: z.array(z.object({ id, event: z.int().describe("-1 for a blank document") })),
});

export const assignResponse = z.object({ topics: z.array(topic), documents: z.array(assignment) });

export const resultResponse = z
  .looseObject({
    topics: z.array(
      topic.loose().extend({
        summary: z.array(z.string()),
        typicalDocuments: z.array(id),
        measures: z.record(z.string(), measure).optional(),
      }),
    ),
    documents: z.array(assignment.loose()),
  })
  .describe("what `wenmai topics --format json` prints");

export const uploadResponse = z.object({
  id: z.string(),
  files: z.int(),
  isAnalysis: z.boolean().describe("it is a saved analysis, which a job opens instead of fitting"),
});

export const reopenedResponse = z.object({
  id: z.string().describe("of the new upload"),
  settings: z.looseObject({}).describe("the job's options, as a request for a job takes them"),
});

const column = z.string().optional();

export const previewResponse = z.object({
  documents: z.int(),
  columns: z.array(z.string()).describe("none if each file or line is a document"),
  roles: z
    .object({ text: column, title: column, date: column })
    .describe("the column that was taken for each"),
  isGuess: z.boolean().describe("no column holds prose, so the longest was taken: give it as textField"),
  numeric: z.array(z.string()).describe("the columns that can be measures"),
  values: z.record(z.string(), z.array(z.string())).describe("of each column that has few"),
  suggestsPassages: z.boolean().describe("many documents speak of several things: consider unit: passage"),
  llm: z.object({ url: z.string(), model: z.string() }).optional().describe("what would name the topics"),
  rows: z
    .array(z.array(z.string()))
    .describe("the first few, shortened; without columns, each id, title and text"),
  ...notes,
});

const code = z.strictObject({
  name: z.string(),
  words: z.array(z.string()).optional(),
  description: z.string().optional(),
});

export const codebookResponse = z.object({ codebook: z.array(code) });

export const reviewResponse = z.object({
  topics: z.array(
    z.object({
      key: z.string(),
      label: z.string(),
      description: z.string().optional(),
      words: z.array(z.string()),
    }),
  ),
  items: z
    .array(
      z.object({
        index: z.int().describe("of the document; with start and field, it names the text in a correction"),
        ...stretch.partial().shape,
        id,
        title: z.string(),
        text: z.string(),
        topic: z.string().nullable().describe("its key"),
        confidence: z.number(),
        alternatives: z.array(z.string()).describe("the keys of the next likeliest topics"),
      }),
    )
    .describe("those most worth checking first"),
  checked: z.int().describe("how many texts have the topic that you gave them"),
});

export const qualityResponse = z.object({
  codes: z
    .array(
      z.object({
        topic: z.int(),
        label: z.string(),
        coded: z.int(),
        precision: z.number().nullable(),
        recall: z.number(),
      }),
    )
    .describe("those with enough coded or corrected documents to judge"),
});

export const jobResponse = z.object({
  id: z.string(),
  name: z.string().optional(),
  created: z.iso.datetime(),
  status: z.enum(["queued", "running", "done", "failed", "cancelled", "interrupted"]),
  progress: z.object({ stage: z.string(), done: z.number(), total: z.number().nullable() }).optional(),
  error: z.string().optional().describe("why it failed or was interrupted"),
  errorDetail: notice.optional(),
  documents: z.int(),
  topics: z.int().optional(),
  labels: z.array(z.string()).optional().describe("of the largest topics"),
  revision: z.string().optional().describe("changes with each edit"),
  canUndo: z.boolean(),
  canRedo: z.boolean(),
  editNotes: z.array(notice).optional().describe("in the answer to an edit: what else it did"),
  ...notes,
});

export const jobsResponse = z.object({ jobs: z.array(jobResponse).describe("newest first") });

export type Notice = z.output<typeof notice>;
export type Job = z.output<typeof jobResponse>;
export type Preview = z.output<typeof previewResponse>;
export type Code = z.output<typeof code>;
export type Quality = z.output<typeof qualityResponse>;
export type Review = z.output<typeof reviewResponse>;
export type Upload = z.output<typeof uploadResponse>;
export type KeywordsResponse = z.output<typeof keywordsResponse>;
export type SummariesResponse = z.output<typeof summariesResponse>;
