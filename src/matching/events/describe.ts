import { range } from "../../core/arrays.ts";
import { checkpoint, type RunOptions } from "../../core/run.ts";
import { CALENDAR, isFiner, type Moment } from "../../text/dates/calendar.ts";
import type { NewsEvent } from "../result.ts";
import type { Report } from "./reports.ts";
import { summaryOf } from "./summary.ts";
import { wordingOf } from "./wording.ts";

interface Member extends Report {
  /** Its index among the caller's documents. */
  readonly document: number;
  readonly date?: Moment;
}

/** An event is described by this many of its articles, spread over its course. */
const SAMPLE = 12;

/** Each event's members are in the order of their dates, with undated ones last. */
export async function describeEvents(
  groups: readonly Member[][],
  byHeadline: boolean,
  run: RunOptions,
): Promise<NewsEvent[]> {
  const events: NewsEvent[] = [];
  for (const [id, members] of groups.entries()) {
    events.push({ id, ...(await describe(members, byHeadline)) });
    await checkpoint(run, "Describing events", events.length, groups.length);
  }
  return events;
}

async function describe(members: readonly Member[], byHeadline: boolean) {
  const size = Math.min(SAMPLE, members.length);
  const sample = range(size).map((at) => members[Math.floor((at * members.length) / size)]);
  const summary = await summaryOf(sample.map(({ article }) => article));
  const dates = members.flatMap(({ date }) => date ?? []);
  return {
    size: members.length,
    ...wordingOf(sample, byHeadline),
    summary: summary.map(({ text, document }) => ({ text, document: sample[document].document })),
    ...(dates.length > 0 && { firstDate: dayLabel(dates[0]), lastDate: dayLabel(dates[dates.length - 1]) }),
  };
}

function dayLabel({ time, precision }: Moment): string {
  return CALENDAR[isFiner(precision, "day") ? "day" : precision].label(new Date(time).toISOString());
}
