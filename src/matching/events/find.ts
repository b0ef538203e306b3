import type { Runner } from "../../compute/stream.ts";
import { groupsOf, numberBySize, range } from "../../core/arrays.ts";
import { InputError } from "../../core/errors.ts";
import { parseOptions } from "../../core/options.ts";
import { checkpoint, runOf } from "../../core/run.ts";
import { mapDocuments } from "../../text/batches.ts";
import { CALENDAR, DAY, type Moment } from "../../text/dates/calendar.ts";
import { readDates } from "../../text/dates/column.ts";
import { type Document, idOf, type Parts, partsOf } from "../../text/document.ts";
import { chooseMatcher } from "../model/storage.ts";
import { type EventOptions, eventOptions } from "../options.ts";
import { isBlank } from "../pairs.ts";
import type { EventResult, NewsEvent } from "../result.ts";
import { describeEvent, type Member } from "./describe.ts";
import { linkArticles } from "./link.ts";
import { READING } from "./reports.ts";

const EVENT_DAYS = 7;
/** The built-in matchers hardly ever reach a threshold with a TF-IDF cosine below this share of it. */
const LEAST_COSINE = 0.16;

/** Groups articles by the event, or the story, that they report. */
export async function findEvents(
  documents: readonly Document[],
  options: EventOptions = {},
  runner?: Runner,
): Promise<EventResult> {
  const settings = parseOptions(eventOptions, options);
  if (!Array.isArray(documents)) throw new InputError("Pass the documents as an array.");
  const { level, threshold, days = level === "story" ? Infinity : EVENT_DAYS } = settings;
  const run = runOf(settings);
  const matcher = await chooseMatcher(settings);
  const parts = Array.from(documents, partsOf);
  const dates = readDates(documents, settings.dateOrder);
  if (settings.days !== undefined && !dates.some(Boolean))
    settings.onNote?.("No article has a date, so the limit of days has no effect.");

  const timeOf = (row: number) => dates[row]?.time ?? Number.MAX_VALUE;
  const order = range(parts.length)
    .filter((row) => !isBlank(parts[row]))
    .sort((a, b) => timeOf(a) - timeOf(b));
  const { stopWords, dictionary } = matcher;
  const taskFor = (some: Parts[]) => ({ parts: some, options: { stopWords, dictionary } });
  const members: Member[] = [];
  const inOrder = order.map((row) => documents[row]);
  for await (const [, report] of mapDocuments(inOrder, READING, taskFor, { ...run, runner })) {
    const document = order[members.length];
    members.push({ ...report, document, date: dates[document] });
  }

  const spans = members.map(({ date }) => daysOf(date));
  const areClose = (a: number, b: number) =>
    spans[a].first - spans[b].last <= days && spans[b].first - spans[a].last <= days;
  const leastCosine = settings.model ? 0 : LEAST_COSINE * threshold;
  const articles = members.map(({ article }) => article);
  const linked = await linkArticles(articles, { matcher, threshold, leastCosine, areClose }, run);

  const groups = parts.map(() => -1);
  for (const [at, row] of order.entries()) groups[row] = linked[at];
  const labels = numberBySize(groups);
  const byEvent = groupsOf(order.map((row) => labels[row]));
  const events: NewsEvent[] = [];
  for (const [id, group] of byEvent.entries()) {
    events.push({
      id,
      ...(await describeEvent(
        group.map((at) => members[at]),
        level !== "story",
      )),
    });
    await checkpoint(run, "Describing events", events.length, byEvent.length);
  }
  return {
    events,
    documents: documents.map((document, row) => ({ id: idOf(document, row), event: labels[row] })),
  };
}

/** The days that a date leaves open: "March 2024" is any of 31, and no date is any at all. */
function daysOf(date?: Moment): { first: number; last: number } {
  if (!date) return { first: -Infinity, last: Infinity };
  const { numberOf, startOf } = CALENDAR[date.precision];
  const end = startOf(numberOf(date.time) + 1);
  return { first: Math.floor(date.time / DAY), last: Math.floor((end - 1) / DAY) };
}
