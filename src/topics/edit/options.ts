import { z } from "zod";

/** A topic's key, or its id. */
const topic = z.union([z.string().min(1), z.int()], "expected a topic's key or id");

/** A document's id; or its index, with the start of one of its passages if only that is meant. */
const text = z.union(
  [
    z.string(),
    z.number(),
    z.strictObject({
      index: z.int().min(0),
      start: z.int().min(0).optional(),
      field: z.literal("title").optional(),
    }),
  ],
  "expected a document's id, or { index, start? }",
);

/** Documents go to `topic`, which is -1 for none; or to the topic with that `label`, which is made if there is none. */
const move = z.strictObject({
  documents: z.array(text).min(1),
  topic: topic.optional(),
  label: z.string().optional(),
});

export const EDITS = {
  rename: z.strictObject({
    type: z.literal("rename"),
    labels: z.array(z.strictObject({ topic, label: z.string() })),
  }),
  merge: z.strictObject({ type: z.literal("merge"), groups: z.array(z.array(topic)) }),
  split: z.strictObject({ type: z.literal("split"), topic, into: z.int().min(2).max(1000).optional() }),
  move: move.extend({ type: z.literal("move") }),
  correct: z.strictObject({ type: z.literal("correct"), corrections: z.array(move).min(1) }),
  count: z.strictObject({ type: z.literal("count"), topics: z.int().min(1).max(1000) }),
  /** Asks the namer about every topic that has an offline name. */
  name: z.strictObject({ type: z.literal("name") }),
  undo: z.strictObject({ type: z.literal("undo") }),
  redo: z.strictObject({ type: z.literal("redo") }),
};

const { rename, ...others } = EDITS;

export const editSchema = z.discriminatedUnion("type", [rename, ...Object.values(others)]);

export type Edit = z.input<typeof editSchema>;
export type TopicName = z.input<typeof topic>;
export type TextName = z.input<typeof text>;
export type Move = z.input<typeof move>;
