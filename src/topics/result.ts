import { groupsOf } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import type { Corpus } from "../text/corpus/corpus.ts";
import { type Document, idOf } from "../text/document.ts";
import type { Evidence } from "./assign/evidence.ts";
import type { Clusters } from "./discover/cluster-vectors.ts";
import { describeTopics, type TopicWord } from "./name/describe.ts";
import { mostTypical, summarizeTopic, TYPICAL_DOCUMENTS } from "./name/examples.ts";
import type { TopicSettings } from "./options.ts";

export interface Topic {
  /** From 0, by decreasing size. */
  readonly id: number;
  readonly size: number;
  readonly label: string;
  /** Best first. */
  readonly words: TopicWord[];
  /** A sentence or two from its typical documents. */
  readonly summary: string[];
  /** The ids of the documents nearest its centre, nearest first. */
  readonly typicalDocuments: (string | number)[];
}

export interface TopicAssignment {
  readonly id: string | number;
  /** -1 for no topic. */
  readonly topic: number;
  /** From 0 to 1: how clearly this topic fits the document better than the others. */
  readonly confidence: number;
}

export interface TopicResult {
  readonly topics: Topic[];
  /** One for every document, in the order given. */
  readonly documents: TopicAssignment[];
}

/** What a method finds. Labels are numbered by decreasing size. */
export interface Found extends Clusters {
  /** A row a topic and a column for each of the corpus's terms, from a method that has its own view of them. */
  readonly termScores?: SparseMatrix;
}

/** Everything behind a result, which editing, saving, trends and the report work from. */
export interface Fit extends Found {
  readonly documents: readonly Document[];
  readonly corpus: Corpus;
  readonly settings: TopicSettings;
  /** The documents' vectors, made on first use by a method that does not need them itself. */
  evidence(): Promise<Evidence>;
  /** Labels that the user gave, by topic. */
  readonly names?: ReadonlyMap<number, string>;
}

/** Kept beside results, so that these stay plain data. */
const fits = new WeakMap<TopicResult, Fit>();

export function fitOf(result: TopicResult): Fit {
  const fit = fits.get(result);
  if (!fit)
    throw new InputError(
      "Pass the very object that fitTopics or an edit returned, not a copy of it or a loaded model.",
    );
  return fit;
}

export const roundedConfidence = (confidence: number) => Math.round(confidence * 1e4) / 1e4;

/** Describes what was found. */
export async function resultOf(fit: Fit): Promise<TopicResult> {
  const { documents, corpus, labels, confidences, settings } = fit;
  const members = groupsOf(labels);
  const topics: Topic[] = [];
  for (const [id, { label, words, terms }] of describeTopics(fit).entries()) {
    const typical = mostTypical(members[id], fit.typicality);
    const summary = await summarizeTopic(corpus, typical, terms);
    const typicalDocuments = typical
      .slice(0, TYPICAL_DOCUMENTS)
      .map((index) => idOf(documents[index], index));
    const topic = { id, size: members[id].length, label, words, summary, typicalDocuments };
    topics.push({ ...topic, label: fit.names?.get(id) ?? ((await settings.label?.(topic)) || label) });
  }
  const assignments = documents.map((document, index) => ({
    id: idOf(document, index),
    topic: labels[index],
    confidence: labels[index] < 0 ? 0 : roundedConfidence(confidences[index]),
  }));
  return withFit({ topics, documents: assignments }, fit);
}

export function withFit(result: TopicResult, fit: Fit): TopicResult {
  fits.set(result, fit);
  return result;
}
