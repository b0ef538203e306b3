import type { BatchOptions, Runner } from "../../compute/stream.ts";
import { groupsOf, numberBySize, range } from "../../core/arrays.ts";
import { InputError } from "../../core/errors.ts";
import { parseOptions } from "../../core/options.ts";
import { forEachWithBreaks, runOf } from "../../core/run.ts";
import { fitTfidf } from "../../encoders/tfidf.ts";
import { CALENDAR, DAY, type Moment } from "../../text/dates/calendar.ts";
import { readDates } from "../../text/dates/column.ts";
import { type Document, fullTexts, idOf, type Parts, partsOf } from "../../text/document.ts";
import { chooseMatcher } from "../model/storage.ts";
import { type EventOptions, eventOptions } from "../options.ts";
import { isBlank } from "../pairs.ts";
import type { EventResult } from "../result.ts";
import { type Scoring, scorePairs } from "../score.ts";
import { describeEvents } from "./describe.ts";
import { type Edge, Groups, type Judge } from "./groups.ts";
import { neighbourFinder } from "./neighbours.ts";

const EVENT_DAYS = 7;
const NEIGHBOURS = 6;
/** Reprints have only each other for neighbours, so larger groups look again, outside themselves. */
const SECOND_LOOKS = 3;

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
  const model = await chooseMatcher(settings);
  const text = { stopWords: model.stopWords, dictionary: model.dictionary };
  const parts = Array.from(documents, partsOf);
  const dates = readDates(documents, settings.dateOrder);
  if (settings.days !== undefined && !dates.some(Boolean))
    settings.onNote?.("No article has a date, so the limit of days has no effect.");

  const timeOf = (row: number) => dates[row]?.time ?? Number.MAX_VALUE;
  const order = range(parts.length)
    .filter((row) => !isBlank(parts[row]))
    .sort((a, b) => timeOf(a) - timeOf(b));
  const spans = dates.map(daysOf);
  const areClose = (a: number, b: number) =>
    spans[a].first - spans[b].last <= days && spans[b].first - spans[a].last <= days;
  const { vectors } = await fitTfidf(fullTexts(parts), { ...text, ...run });
  const nearest = neighbourFinder(vectors, order);
  const judge = judgeOf(parts, areClose, { model, threshold, evidence: false }, { ...run, runner });

  const groups = new Groups(parts.length);
  for (let look = 0; look <= SECOND_LOOKS; look++) {
    const candidates = new Map<number, Edge>();
    const seekers = look === 0 ? order : order.filter((row) => groups.sizeAround(row) > NEIGHBOURS / 2);
    await forEachWithBreaks(seekers, run, "Finding neighbours", (row) => {
      const fits = (other: number) =>
        areClose(row, other) && (look === 0 || groups.labels[other] !== groups.labels[row]);
      for (const other of nearest(row, look === 0 ? NEIGHBOURS : 1, fits)) {
        const [a, b] = [groups.labels[row], groups.labels[other]];
        if (groups.areStrangers(row, other))
          candidates.set(Math.min(a, b) * parts.length + Math.max(a, b), [row, other]);
      }
    });
    if (candidates.size === 0) break;
    await groups.link([...candidates.values()], judge, threshold);
  }

  const labels = numberBySize(groups.labels.map((label, row) => (isBlank(parts[row]) ? -1 : label)));
  const members = groupsOf(order.map((row) => labels[row])).map((group) => group.map((at) => order[at]));
  const task = { byHeadline: level !== "story", options: text };
  return {
    events: await describeEvents(members, parts, dates, task, run),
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

function judgeOf(
  parts: readonly Parts[],
  areClose: (a: number, b: number) => boolean,
  scoring: Scoring,
  run: BatchOptions,
): Judge {
  let done = 0;
  return async (pairs) => {
    const scores = pairs.map(() => 0);
    const close = range(pairs.length).filter((at) => areClose(...pairs[at]));
    const total = done + close.length;
    const partsAt = (at: number) => [parts[pairs[at][0]], parts[pairs[at][1]]] as const;
    for await (const [at, { score }] of scorePairs(close, partsAt, scoring, run)) {
      scores[at] = score;
      run.onProgress?.({ stage: "Pairs", done: ++done, total });
    }
    return scores;
  };
}
