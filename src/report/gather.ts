/** An analysis as the rows that the page counts, draws and shows. */
import { groupsOf, range, sum } from "../core/arrays.ts";
import { sampleOf } from "../core/random.ts";
import type { RunOptions } from "../core/run.ts";
import { type Document, partsOf } from "../text/document.ts";
import type { Analysis, Mention, Topic } from "../topics/analysis.ts";
import { corpusOf, layoutOf } from "../topics/derived.ts";
import type { ModelTopic, TopicModel } from "../topics/model.ts";
import { mostTypical, typicalityOf } from "../topics/name/examples.ts";
import { mapOfDocuments } from "../topics/views/map.ts";
import { countedRows, membersOf } from "../topics/views/members.ts";
import type { Language, Passage, ReportData, ReportDocuments, ReportTopic } from "./data.ts";
import { affordableLength, excerpt } from "./excerpts.ts";

/** A browser draws and searches this many documents without a pause. */
const MOST_DOCUMENTS = 150_000;

/** The page's rows, each as its document's index. Only the `shown` ones, which come first, have texts. */
export interface Rows {
  readonly all: readonly number[];
  readonly shown: readonly number[];
}

/** The page shows every document that counts, or an even sample that depends only on their number. */
export function rowsOf(analysis: Analysis): Rows {
  const counted = countedRows(analysis);
  const shown = sampleOf(counted.length, MOST_DOCUMENTS, 0).map((at) => counted[at]);
  const isShown = new Set(shown);
  return { all: shown.concat(counted.filter((index) => !isShown.has(index))), shown };
}

function reportTopic(topic: ModelTopic & Partial<Topic>, typical: number[], members: number[]): ReportTopic {
  const { id, key, label, description, size, stability, words, summary = [] } = topic;
  return { id, key, label, description, size, stability, words, summary, typical, members };
}

export async function gatherTopics(analysis: Analysis, { all, shown }: Rows): Promise<ReportTopic[]> {
  const { inputs, passages, assignments } = analysis;
  const rows = new Int32Array(inputs.length).fill(-1);
  for (const [row, index] of all.entries()) rows[index] = row;
  const rowOfText = (text: number) => rows[passages?.[text].document ?? text];

  const layout = await layoutOf(analysis);
  const typicality = typicalityOf(corpusOf(analysis), layout, assignments.topics);
  const [texts, members] = [groupsOf(assignments.topics), membersOf(analysis)];
  return analysis.topics.map((topic, id) => {
    const readable = (texts[id] ?? []).filter((text) => rowOfText(text) < shown.length);
    const typical = new Set(mostTypical(readable, typicality).map(rowOfText));
    const own = members[id].map((index) => rows[index]).sort((a, b) => a - b);
    return reportTopic(topic, [...typical], own);
  });
}

export async function gatherDocuments(
  analysis: Analysis,
  { all, shown }: Rows,
  longest: number | undefined,
  run: RunOptions,
): Promise<ReportDocuments> {
  const documents = shown.map((index) => analysis.inputs[index]);
  const assignments = shown.map((index) => analysis.documents[index]);
  const parts = documents.map(partsOf);
  const texts = parts.map(({ text }) => text);
  const longestText = Math.min(longest ?? affordableLength(texts), Number.MAX_SAFE_INTEGER);
  return {
    total: all.length,
    indices: shown,
    ids: assignments.map(({ id }) => id),
    titles: parts.map(({ title }) => title),
    texts: texts.map((text) => excerpt(text, longestText)),
    dates: documents.map(dateOf),
    topics: assignments.map(({ topic }) => topic),
    confidences: assignments.map(({ confidence }) => confidence),
    passages:
      analysis.passages &&
      assignments.map(({ mentions = [] }, row) => mentions.map((one) => passageOf(one, parts[row].title))),
    positions: await positionsOf(analysis, shown, run),
    shortened: range(texts.length).filter((row) => texts[row].length > longestText),
    longestText,
  };
}

function passageOf({ topic, start, end, field, confidence }: Mention, title: string): Passage {
  const offset = field === "title" || !title ? 0 : title.length + 1;
  return [topic, offset + start, offset + end, confidence];
}

/** A rename keeps its analysis's assignments, and so need not wait for a new layout. */
const laidOut = new WeakMap<Analysis["assignments"], { seed?: number; positions: number[] }>();

async function positionsOf(analysis: Analysis, shown: readonly number[], run: RunOptions) {
  const known = laidOut.get(analysis.assignments);
  if (known && known.seed === run.seed) return known.positions;
  const { data } = await mapOfDocuments(analysis, shown, run);
  const positions = Array.from(data, (value) => (Number.isNaN(value) ? -1 : Math.round(value * 1e5) / 1e5));
  laidOut.set(analysis.assignments, { seed: run.seed, positions });
  return positions;
}

function dateOf(document: Document): string {
  const date = typeof document === "string" ? undefined : document.date;
  const text = date instanceof Date ? (date.toJSON() ?? "") : String(date ?? "");
  return text.replace(/[T ]00:00:00(?:\.000Z)?$/, "");
}

/** A model on its own knows how many documents each topic had, and so has rows to count but none to show. */
export function gatherModel({ topics }: TopicModel): Pick<ReportData, "topics" | "documents"> {
  const sizes = topics.map(({ size }) => size);
  const rows = range(sum(sizes));
  return {
    documents: {
      total: rows.length,
      ...{ indices: [], ids: [], titles: [], texts: [], dates: [], topics: [], confidences: [] },
      ...{ positions: [], shortened: [], longestText: 0 },
    },
    topics: topics.map((topic) => reportTopic(topic, [], rows.splice(0, topic.size))),
  };
}

/** The language of most of the topics' words, with each topic weighed by its size. */
export function languageOf(topics: readonly ModelTopic[]): Language {
  let lead = 0;
  for (const { size, words } of topics)
    for (const { text } of words) lead += /\p{Script=Han}/u.test(text) ? size : -size;
  return lead > 0 ? "zh" : "en";
}
