import { CALENDAR, DAY, isFiner, type Moment } from "../../text/dates/calendar.ts";
import type { Weighted } from "../articles/terms.ts";
import type { Level } from "../model/storage.ts";
import type { EventResult } from "../result.ts";

export interface FeedArticle {
  readonly id: string | number;
  readonly title: string;
  readonly text: string;
  /** To the day at most, as events' dates are. */
  readonly date?: string;
  readonly moment?: Moment;
  readonly event: number;
  /** By these a later article finds it, without its being read again. */
  readonly leading: Weighted;
}

/** All the articles so far, with their events and stories. It is plain data. */
export interface EventFeed extends EventResult {
  readonly level: Level;
  readonly documents: FeedArticle[];
  /** How many distinct articles there are, and how many of them hold each term. */
  readonly frequencies: { readonly articles: number; readonly holders: [key: number, count: number][] };
}

export function dayLabel({ time, precision }: Moment): string {
  return CALENDAR[isFiner(precision, "day") ? "day" : precision].label(new Date(time).toISOString());
}

/** The days that a date leaves open: "March 2024" is any of 31, and no date is any at all. */
export function daysOf(date?: Moment): { first: number; last: number } {
  if (!date) return { first: -Infinity, last: Infinity };
  const { numberOf, startOf } = CALENDAR[date.precision];
  const end = startOf(numberOf(date.time) + 1);
  return { first: Math.floor(date.time / DAY), last: Math.floor((end - 1) / DAY) };
}

/** Undated articles come last. */
export const timeOf = ({ moment }: Pick<FeedArticle, "moment">) => moment?.time ?? Number.MAX_VALUE;
