/** The shapes of a model and an analysis. They check saved ones, and give a JSON copy its typed arrays back. */
import { z } from "zod";
import { textOptions } from "../../core/options.ts";
import { share } from "../../core/shared.ts";
import { sourceSchema } from "../../encoders/options.ts";
import type { Document } from "../../text/document.ts";
import type { Analysis } from "../analysis.ts";
import { editSchema } from "../edit/options.ts";
import type { TopicModel } from "../model.ts";
import { topicOptions } from "../options.ts";

const numbers = z
  .custom<ArrayLike<number>>((value) => typeof value === "object" && value !== null)
  .transform((value): ArrayLike<number> => (ArrayBuffer.isView(value) ? value : Object.values(value)));
const floats = numbers.transform((values) =>
  share(values instanceof Float32Array ? values : new Float32Array(values)),
);
const ints = numbers.transform((values) => new Int32Array(values));
const count = z.int().min(0);

const matrix = z
  .object({ rows: count, cols: count, data: floats })
  .refine(({ rows, cols, data }) => data.length === rows * cols, "the numbers do not fit its shape");
const sparseMatrix = z.object({ rows: count, cols: count, offsets: ints, columns: ints, values: floats });

const modelTopic = z.looseObject({
  id: count,
  key: z.string(),
  size: count,
  label: z.string(),
  namedBy: z.enum(["user", "codebook", "namer"]).optional(),
  quotesDocument: z.literal(true).optional(),
  stability: z.number().optional(),
  words: z.array(z.object({ text: z.string(), score: z.number() })),
});
const topic = modelTopic.extend({
  summary: z.array(z.string()),
  typicalDocuments: z.array(z.union([z.string(), z.number()])),
});
const owners = z.array(z.int().min(-1));

function editLog<State extends z.ZodType>(state: State) {
  const steps = z.array(z.object({ edit: editSchema.optional(), state: state.optional() }));
  return z.object({ done: steps, undone: steps });
}

export const modelSchema: z.ZodType<TopicModel> = z
  .object({
    topics: z.array(modelTopic),
    keysUsed: count,
    unit: z.literal("passage").optional(),
    textOptions: z.looseObject(textOptions),
    space: z.object({
      kind: z.enum(["blend", "lsa", "tfidf", "words"]),
      functionWords: z.boolean().optional(),
      features: z.array(z.string()),
      holders: floats,
      documents: count,
      axes: matrix.optional(),
      blend: z.object({ shares: z.array(z.number()), means: matrix, wordWeight: z.number() }).optional(),
    }),
    encoder: z.object({ source: sourceSchema.optional() }).optional(),
    profiles: z.object({
      centres: matrix,
      weights: matrix.optional(),
      masses: matrix.optional(),
      sizes: z.array(z.number()),
      biases: z.array(z.number()).optional(),
      floor: z.number(),
    }),
    codebook: z
      .array(
        z.object({
          name: z.string().optional(),
          words: z.array(z.string()),
          description: z.string().optional(),
        }),
      )
      .optional(),
    owners,
    memory: z.object({
      digest: z.enum(["letters", "sha256"]),
      digests: ints,
      profiles: ints,
      pinned: ints,
      confidences: floats,
    }),
    edits: editLog(z.object({ topics: z.array(modelTopic), owners })).optional(),
  })
  .refine(({ topics, space, profiles, owners }) => {
    const perFeature = [space.holders.length, space.axes?.rows, profiles.weights?.rows];
    const perProfile = [
      profiles.sizes.length,
      profiles.centres.cols,
      profiles.weights?.cols,
      profiles.masses?.cols,
    ];
    return (
      perFeature.every((size) => size === undefined || size === space.features.length) &&
      perProfile.every((size) => size === undefined || size === owners.length) &&
      owners.every((topic) => topic < topics.length)
    );
  }, "its parts do not fit each other");

const state = z.object({
  topics: z.array(topic),
  assignments: z.object({ topics: ints, confidences: floats, profiles: ints, by: ints }),
  methodTerms: z.record(z.string(), z.array(z.string())).optional(),
});

export const analysisSchema: z.ZodType<Analysis> = state
  .extend({
    documents: z.custom<Analysis["documents"]>(Array.isArray),
    model: modelSchema,
    inputs: z.custom<Document[]>(Array.isArray),
    excluded: z.array(count).optional(),
    passages: z
      .array(z.object({ document: count, start: count, end: count, field: z.literal("title").optional() }))
      .optional(),
    vectors: z.union([sparseMatrix, matrix]).optional(),
    settings: topicOptions.pick({
      method: true,
      preset: true,
      words: true,
      seed: true,
      measure: true,
      where: true,
    }),
    edits: editLog(state.extend({ owners })),
  })
  .refine(
    ({ inputs, passages, assignments }) => assignments.topics.length === (passages ?? inputs).length,
    "its documents and their topics do not fit each other",
  );
