/** How a fit, an edit or a migration becomes an analysis. */
import { groupsOf, labelSizes, range } from "../core/arrays.ts";
import type { RunOptions } from "../core/run.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import { idOf } from "../text/document.ts";
import {
  type Analysis,
  type AnalysisState,
  BY,
  roundedConfidence,
  type Topic,
  type TopicAssignment,
} from "./analysis.ts";
import { digestOf, NO_MEMORY, remember } from "./assign/memory.ts";
import { withMentions } from "./assign/mentions.ts";
import type { Profiles } from "./assign/scorer.ts";
import { type Basis, corpusOf, evidenceOf, layoutOf } from "./derived.ts";
import { keyOf, type ModelTopic, type TopicModel } from "./model.ts";
import { describeTopics, singleWords } from "./name/describe.ts";
import { mostTypical, summarizeTopic, TYPICAL_DOCUMENTS, typicalityOf } from "./name/examples.ts";
import { withGivenNames } from "./name/namer/give-names.ts";
import type { NamerSettings } from "./name/namer/options.ts";
import type { TopicSettings } from "./options.ts";
import { measuredTopics } from "./views/measures.ts";

/** Topics that are settled, but not yet numbered or described. */
export interface Grouping extends Pick<AnalysisState, "owners" | "assignments" | "methodTerms"> {
  /** What each topic keeps. The rest is worked out. */
  readonly topics: readonly Partial<Topic>[];
  readonly profiles: Profiles;
  readonly keysUsed: number;
  /** A row a topic and a column a term, from a method that has its own view of the words. */
  readonly termScores?: SparseMatrix;
}

export type Naming = RunOptions &
  Pick<TopicSettings, "label"> &
  NamerSettings & {
    /** Whether the namer also gets the topics that already have an offline name. */
    readonly namesAll?: boolean;
  };

const METHOD_TERMS = 10;

/** Describes the topics that need it, and numbers all of them by size. A topic with no text is dropped, unless it is a code. */
export async function describeGrouping(basis: Basis, grouping: Grouping, naming: Naming) {
  const { assignments, termScores } = grouping;
  const [members, sizes] = [groupsOf(assignments.topics), sizesOf(basis, assignments.topics)];
  const order = range(grouping.topics.length)
    .filter((topic) => sizes[topic] > 0 || grouping.topics[topic].namedBy === "codebook")
    .sort((a, b) => (sizes[b] ?? 0) - (sizes[a] ?? 0));
  const ids = range(grouping.topics.length).map((topic) => order.indexOf(topic));

  const evidence = basis.vectors ? await layoutOf(basis, naming) : await evidenceOf(basis, naming);
  const corpus = corpusOf(basis);
  const settings = { ...basis.settings, ...basis.model.textOptions };
  const described = { corpus, labels: assignments.topics, count: ids.length, settings, termScores };
  const descriptions = describeTopics(
    described,
    grouping.topics.map(({ label }) => label),
  );
  const typicality = typicalityOf(corpus, evidence, assignments.topics);

  let { keysUsed } = grouping;
  const offline: Topic[] = [];
  const unnamed = new Map<number, number[]>();
  for (const [id, at] of order.entries()) {
    const [kept, { label, words, terms }] = [grouping.topics[at], descriptions[at]];
    const typical = mostTypical(members[at] ?? [], typicality);
    const topic = {
      ...{ id, key: kept.key ?? keyOf(keysUsed++), size: sizes[at] ?? 0, label, words },
      summary: kept.summary ?? (await summarizeTopic(corpus, typical, terms, settings)),
      typicalDocuments: documentIds(basis, typical).slice(0, TYPICAL_DOCUMENTS),
      ...kept,
    };
    const named = kept.label ?? ((await naming.label?.(topic)) || label);
    offline.push({ ...topic, id, size: sizes[at] ?? 0, label: named });
    if (kept.label === undefined || (naming.namesAll && !kept.namedBy)) unnamed.set(id, typical);
  }
  const { textOptions } = basis.model;
  const topics = await withGivenNames(offline, { typical: unnamed, corpus, textOptions }, naming);

  const ranked = termScores && singleWords(described, METHOD_TERMS);
  const termsOf = (at: number) =>
    ranked?.[at].flatMap(({ terms }) => terms.map((term) => corpus.terms[term])) ?? [];
  const state: AnalysisState = {
    topics,
    owners: grouping.owners.map((topic) => ids[topic] ?? -1),
    assignments: { ...assignments, topics: assignments.topics.map((topic) => ids[topic] ?? -1) },
    methodTerms: ranked
      ? Object.fromEntries(order.map((at, id) => [topics[id].key, termsOf(at)]))
      : grouping.methodTerms,
  };
  return { state, keysUsed };
}

/** How many documents have or mention each topic. */
function sizesOf({ passages }: Basis, topics: Int32Array): number[] {
  if (!passages) return labelSizes(topics);
  return groupsOf(topics).map((rows) => new Set(rows.map((row) => passages[row].document)).size);
}

function documentIds({ inputs, passages }: Basis, rows: readonly number[]): (string | number)[] {
  const documents = new Set(rows.map((row) => passages?.[row].document ?? row));
  return [...documents].map((index) => idOf(inputs[index], index));
}

/** Puts an analysis together, with its model. */
export function assemble(
  basis: Basis,
  state: AnalysisState,
  { profiles, keysUsed, edits }: Pick<TopicModel, "profiles" | "keysUsed"> & Pick<Analysis, "edits">,
): Analysis {
  const { inputs, excluded, passages, vectors, settings } = basis;
  const { textOptions, space, encoder, codebook } = basis.model;
  const { topics, owners, assignments, methodTerms } = state;
  const memory = memoryOf(corpusOf(basis).texts, state);
  const model = {
    topics: topics.map(modelTopic),
    keysUsed,
    ...(passages && { unit: "passage" as const }),
    textOptions,
    space,
    encoder,
    codebook,
    profiles,
    owners,
    memory,
  };
  const documents = documentsOf(basis, assignments);
  return {
    topics: measuredTopics({ ...basis, topics, assignments }),
    documents,
    model,
    inputs,
    excluded,
    passages,
    vectors,
    settings,
    assignments,
    methodTerms,
    edits,
  };
}

export const modelTopic = ({
  summary: _,
  typicalDocuments: __,
  measures: ___,
  ...topic
}: Topic): ModelTopic => topic;

function memoryOf(texts: readonly string[], { topics: { length }, owners, assignments }: AnalysisState) {
  const firstProfiles = range(length).map((topic) => owners.indexOf(topic));
  const { topics, confidences, by } = assignments;
  const rows = range(texts.length).filter((row) => topics[row] >= 0 || by[row] !== BY.scorer);
  return remember(NO_MEMORY, {
    digests: rows.map((row) => digestOf(NO_MEMORY, texts[row])),
    profiles: rows.map((row) => firstProfiles[topics[row]] ?? -1),
    pinned: rows.map((row) => Number(by[row] !== BY.scorer)),
    confidences: rows.map((row) => confidences[row]),
  });
}

export function documentsOf(
  { inputs, excluded = [], passages }: Pick<Basis, "inputs" | "excluded" | "passages">,
  { topics, confidences }: Record<"topics" | "confidences", ArrayLike<number>>,
): TopicAssignment[] {
  const verdictOf = (row: number) => ({
    topic: topics[row],
    confidence: topics[row] < 0 ? 0 : roundedConfidence(confidences[row]),
  });
  const verdicts = passages && withMentions(inputs.length, passages, verdictOf);
  const documents: TopicAssignment[] = inputs.map((input, index) => ({
    id: idOf(input, index),
    ...(verdicts?.[index] ?? verdictOf(index)),
  }));
  for (const index of excluded) documents[index] = { ...documents[index], excluded: true };
  return documents;
}
