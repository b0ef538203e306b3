import type { Executor } from "../../compute/stream.ts";
import { groupsOf, numberBySize, range } from "../../core/arrays.ts";
import { InputError } from "../../core/errors.ts";
import { parseOptions } from "../../core/options.ts";
import { runOf } from "../../core/run.ts";
import { CALENDAR, DAY, type Moment } from "../../text/dates/calendar.ts";
import { readDates } from "../../text/dates/column.ts";
import { type Document, idOf, partsOf } from "../../text/document.ts";
import { chooseMatcher } from "../model/storage.ts";
import { type EventOptions, eventOptions } from "../options.ts";
import { isBlank } from "../pairs.ts";
import type { EventResult } from "../result.ts";
import { describeEvents } from "./describe.ts";
import { linkArticles } from "./link.ts";
import { reportsOf } from "./reports.ts";

const EVENT_DAYS = 7;
/** The built-in matchers hardly ever reach a threshold with a TF-IDF cosine below this share of it. */
const LEAST_COSINE = 0.16;

/** Groups articles by the event, or the story, that they report. */
export async function findEvents(
  documents: readonly Document[],
  options: EventOptions = {},
  executor?: Executor,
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
  const reports = await reportsOf(documents, matcher, { ...run, executor });
  const members = order.map((row) => ({ ...reports[row], document: row, date: dates[row] }));

  const spans = members.map(({ date }) => daysOf(date));
  const areClose = (a: number, b: number) =>
    spans[a].first - spans[b].last <= days && spans[b].first - spans[a].last <= days;
  const leastCosine = settings.model ? 0 : LEAST_COSINE * threshold;
  const articles = members.map(({ article }) => article);
  const linked = await linkArticles(articles, { matcher, threshold, leastCosine, areClose }, run);

  const groups = parts.map(() => -1);
  for (const [at, row] of order.entries()) groups[row] = linked[at];
  const labels = numberBySize(groups);
  const byEvent = groupsOf(order.map((row) => labels[row])).map((group) => group.map((at) => members[at]));
  return {
    events: await describeEvents(byEvent, level !== "story", run),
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
