import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { parseOptions, runOptions } from "../../core/options.ts";
import { notify } from "../../core/run.ts";
import { dayLabel } from "../../matching/events/feed.ts";
import type { Pair } from "../../matching/options.ts";
import type { EventResult, PairMatch, Sentence } from "../../matching/result.ts";
import { DAY } from "../../text/dates/calendar.ts";
import { readDates } from "../../text/dates/column.ts";
import { DATE_ORDERS } from "../../text/dates/written.ts";
import { type Document, idOf, partsOf } from "../../text/document.ts";
import type { Language } from "../data.ts";
import { affordableLength, excerpt } from "../excerpts.ts";
import { offlinePage } from "../html.ts";
import { type Article, type EventsData, MOST_PAIRS, type PairsData } from "./data.ts";

const reportOptions = z.strictObject({
  /** The language that the page opens in; by default, that of the articles. */
  language: z.enum(["en", "zh"]).optional(),
  title: z.string().optional(),
  dateOrder: z.enum(DATE_ORDERS).optional(),
  onNote: runOptions.onNote,
});

export type MatchingReportOptions = z.input<typeof reportOptions>;

/** A page of HTML that draws each pair's concept graph between its two articles. It takes what `matchPairs` yields. */
export async function matchReport(
  results: readonly ({ pair: Pair } & PairMatch)[],
  options: MatchingReportOptions = {},
): Promise<string> {
  const { language, title, onNote } = parseOptions(reportOptions, options);
  if (!Array.isArray(results) || !results[0]?.pair) throw new InputError("match.notResults");
  const isCut = results.length > MOST_PAIRS;
  if (isCut) notify({ onNote }, "match.firstPairs", { count: MOST_PAIRS });

  const rows = new Map<Document, number>();
  const rowOf = (document: Document) => rows.get(document) ?? rows.set(document, rows.size).size - 1;
  const places = (sentences: readonly Sentence[]) => sentences.map(({ text: _, ...place }) => place);
  const pairs = results
    .slice(0, MOST_PAIRS)
    .map(({ pair, score, match, concepts, links, facts, marks }: { pair: Pair } & PairMatch) => ({
      a: rowOf(pair.a),
      b: rowOf(pair.b),
      score,
      match,
      concepts: concepts.map((concept) => ({ ...concept, a: places(concept.a), b: places(concept.b) })),
      links,
      facts,
      marks,
    }));
  const articles = Array.from(rows.keys(), (document, row) => {
    const [parts, id] = [partsOf(document, row), typeof document === "string" ? undefined : document.id];
    return { ...parts, id: id === parts.text ? undefined : id };
  });
  return pageOf({ title, language: language ?? languageOf(articles), articles, pairs, isCut });
}

/** A page of HTML for reading what `findEvents` found in some documents. */
export async function eventReport(
  result: EventResult,
  documents: readonly Document[],
  options: MatchingReportOptions = {},
): Promise<string> {
  const { language, title, dateOrder, onNote } = parseOptions(reportOptions, options);
  if (!Array.isArray(documents) || result?.documents?.length !== documents.length)
    throw new InputError("events.notResult");
  const parts = documents.map(partsOf);
  const longest = affordableLength(parts.map(({ text }) => text));
  if (longest < Infinity) notify({ onNote }, "events.cutTexts", { length: longest });
  const articles = readDates(documents, dateOrder).map((date, row) => ({
    id: idOf(documents[row], row),
    title: parts[row].title,
    text: excerpt(parts[row].text, longest),
    event: result.documents[row].event,
    date: date && dayLabel(date),
    day: date && Math.floor(date.time / DAY),
    isCut: parts[row].text.length > longest || undefined,
  }));
  return pageOf({
    title,
    language: language ?? languageOf(articles),
    events: result.events,
    stories: result.stories,
    articles,
  });
}

const TITLES = { en: "Article matching", zh: "文章匹配" };

const pageOf = (data: PairsData | EventsData) =>
  offlinePage({
    bundle: "report/matching/page",
    language: data.language,
    title: data.title ?? TITLES[data.language],
    data,
  });

function languageOf(articles: readonly Article[]): Language {
  const chinese = articles.filter(({ text }) => /\p{sc=Han}{2}/u.test(text.slice(0, 200)));
  return 2 * chinese.length > articles.length ? "zh" : "en";
}
