import { lazy } from "../core/lazy.ts";
import { analyzeCorpus } from "../text/corpus/corpus.ts";
import { type Document, fullTexts } from "../text/document.ts";
import { gatherEvidence } from "./assign/evidence.ts";
import { parseTopicOptions, type TopicOptions } from "./options.ts";
import { fitOf, type TopicResult, withFit } from "./result.ts";

/** A result as JSON. With its documents and options, it can be edited again without being fitted again. */
export interface Snapshot extends TopicResult {
  /** Null where a document can never be its topic's example. */
  readonly typicality: (number | null)[];
  readonly names: [topic: number, label: string][];
}

export function snapshotOf(result: TopicResult): Snapshot {
  const { typicality, names = [] } = fitOf(result);
  return {
    ...result,
    typicality: Array.from(typicality, (value) => (Number.isFinite(value) ? value : null)),
    names: [...names],
  };
}

/** Every document keeps the topic that it had. Only its words and vectors are worked out anew. */
export async function restoreTopics(
  { topics, documents: assignments, typicality, names }: Snapshot,
  documents: readonly Document[],
  options: TopicOptions,
): Promise<TopicResult> {
  const settings = parseTopicOptions(options);
  const texts = fullTexts(documents);
  const corpus = await analyzeCorpus(texts, settings, settings);
  return withFit(
    { topics, documents: assignments },
    {
      documents,
      corpus,
      settings,
      evidence: lazy(() => gatherEvidence(texts, Promise.resolve(corpus), settings)),
      labels: Int32Array.from(assignments, ({ topic }) => topic),
      confidences: Float32Array.from(assignments, ({ confidence }) => confidence),
      typicality: Float32Array.from(typicality, (value) => value ?? -Infinity),
      names: new Map(names),
    },
  );
}
