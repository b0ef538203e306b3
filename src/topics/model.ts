import { hash } from "node:crypto";
import { InputError } from "../core/errors.ts";
import type { TextOptions } from "../text/analyzer.ts";
import { centresOf, type Space } from "./assign/space.ts";
import { WordTable } from "./assign/word-table.ts";
import type { TopicWord } from "./name/describe.ts";
import { fitOf, type TopicResult } from "./result.ts";

export interface ModelTopic {
  readonly id: number;
  /** How many documents the model has learnt it from. */
  readonly size: number;
  readonly label: string;
  readonly words: TopicWord[];
}

/** Topics that new documents can be assigned to. It holds none of the documents. */
export interface TopicModel {
  readonly topics: readonly ModelTopic[];
}

export interface Verdict {
  readonly topic: number;
  readonly confidence: number;
}

export interface Knowledge extends TopicModel {
  readonly options: TextOptions;
  readonly words: WordTable;
  /** With an encoder other than the built-in ones, that decides. */
  readonly space?: Space;
  /** What each text that was learnt from got, by its digest. */
  readonly seen: ReadonlyMap<string, Verdict>;
}

/** A model, or a result to make one from. */
export type Topics = TopicModel | TopicResult;

export const digestOf = (text: string) =>
  hash("sha256", Buffer.from(text, "utf16le"), "base64url").slice(0, 11);

const made = new WeakMap<TopicResult, Promise<Knowledge>>();

export function knowledgeOf(source: Topics): Promise<Knowledge> {
  if ("seen" in Object(source)) return Promise.resolve(source as Knowledge);
  const result = source as TopicResult;
  if (typeof source === "string") throw new InputError("Load a saved model with loadTopics, and pass that.");
  fitOf(result);
  const knowledge = made.get(result) ?? learn(result);
  made.set(result, knowledge);
  return knowledge;
}

async function learn(result: TopicResult): Promise<Knowledge> {
  const { corpus, labels, settings, evidence } = fitOf(result);
  const { encoder, stopWords, dictionary } = settings;
  const count = result.topics.length;
  if (count === 0) throw new InputError("The result has no topics, so there is no model to make of it.");
  return {
    topics: result.topics.map(({ id, size, label, words }) => ({ id, size, label, words })),
    options: { stopWords, dictionary },
    words: WordTable.EMPTY.including(corpus, labels, count),
    space:
      typeof encoder === "object"
        ? await centresOf(encoder, (await evidence()).vectors, labels, count)
        : undefined,
    seen: new Map(
      result.documents.map(({ topic, confidence }, index) => [
        digestOf(corpus.texts[index]),
        { topic, confidence },
      ]),
    ),
  };
}
