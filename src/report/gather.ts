import { groupsOf, range } from "../core/arrays.ts";
import { sampleOf } from "../core/random.ts";
import type { RunOptions } from "../core/run.ts";
import { type Document, partsOf } from "../text/document.ts";
import type { Analysis } from "../topics/analysis.ts";
import { corpusOf, layoutOf } from "../topics/derived.ts";
import { mostTypical, typicalityOf } from "../topics/name/examples.ts";
import { mapOfRows } from "../topics/views/map.ts";
import type { Language, ReportDocuments, ReportTopic } from "./data.ts";
import { affordableLength, excerpt } from "./excerpts.ts";

/** A browser draws and searches this many documents without a pause. */
const MOST_DOCUMENTS = 150_000;

/** The documents that the page holds: all, or an even sample that depends only on their number. */
const shownOf = ({ documents }: Analysis) => sampleOf(documents.length, MOST_DOCUMENTS, 0);

export async function gatherTopics(result: Analysis): Promise<ReportTopic[]> {
  const [labels, shown, layout] = [result.assignments.topics, shownOf(result), await layoutOf(result)];
  const all = typicalityOf(corpusOf(result).texts, layout, labels);
  const members = groupsOf(shown.map((row) => labels[row]));
  const typicality = Float32Array.from(shown, (row) => all[row]);
  return result.topics.map(({ id, key, label, size, words, summary }) => {
    return { id, key, label, size, words, summary, typical: mostTypical(members[id] ?? [], typicality) };
  });
}

export async function gatherDocuments(
  result: Analysis,
  longest: number | undefined,
  run: RunOptions,
): Promise<ReportDocuments> {
  const shown = shownOf(result);
  const documents = shown.map((row) => result.inputs[row]);
  const assignments = shown.map((row) => result.documents[row]);
  const parts = documents.map(partsOf);
  const texts = parts.map(({ text }) => text);
  const longestText = Math.min(longest ?? affordableLength(texts), Number.MAX_SAFE_INTEGER);
  const map = await mapOfRows(result, shown, run);
  return {
    total: result.documents.length,
    ids: assignments.map(({ id }) => id),
    titles: parts.map(({ title }) => title),
    texts: texts.map((text) => excerpt(text, longestText)),
    dates: documents.map(dateOf),
    topics: assignments.map(({ topic }) => topic),
    confidences: assignments.map(({ confidence }) => confidence),
    positions: Array.from(map.data, (value) => (Number.isNaN(value) ? -1 : Math.round(value * 1e5) / 1e5)),
    shortened: range(texts.length).filter((row) => texts[row].length > longestText),
    longestText,
  };
}

function dateOf(document: Document): string {
  const date = typeof document === "string" ? undefined : document.date;
  if (!(date instanceof Date)) return String(date ?? "");
  return Number.isNaN(date.getTime()) ? "" : date.toISOString().replace(/T00:00:00\.000Z$/, "");
}

/** The language of most of the topics' words, with each topic weighed by its size. */
export function languageOf({ topics }: Analysis): Language {
  let lead = 0;
  for (const { size, words } of topics)
    for (const { text } of words) lead += /\p{Script=Han}/u.test(text) ? size : -size;
  return lead > 0 ? "zh" : "en";
}
