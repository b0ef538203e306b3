import { z } from "zod";
import { parseOptions, runOptions } from "../../../core/options.ts";
import { PERIODS, type Period } from "../../../text/dates/calendar.ts";
import { DATE_ORDERS } from "../../../text/dates/written.ts";
import type { Document } from "../../../text/document.ts";
import type { Analysis } from "../../analysis.ts";
import { analysisOf } from "../../source.ts";
import { type Movement, movementOf } from "./movement.ts";
import { type SlicedTopic, sliceTopics } from "./slices.ts";
import { type TrendPeriod, timelineOf } from "./timeline.ts";

export const trendOptions = z.strictObject({
  period: z.enum(PERIODS).optional().describe("length of a period (default: chosen from the dates)"),
  dateOrder: z.enum(DATE_ORDERS).optional().describe("how to read dates such as 05/01/24"),
  globalTuning: z.boolean().default(true).describe("do not draw a period's words towards the whole topic's"),
  evolutionTuning: z
    .boolean()
    .default(true)
    .describe("do not draw a period's words towards the last period's"),
  signal: runOptions.signal,
  onProgress: runOptions.onProgress,
  onNote: runOptions.onNote,
});

export type TrendOptions = z.input<typeof trendOptions>;

export interface TopicTrend extends SlicedTopic, Movement {}

export interface Trends {
  readonly period: Period;
  /** In order, empty ones included. */
  readonly periods: TrendPeriod[];
  /** How many documents are in no period. */
  readonly undated: number;
  readonly topics: TopicTrend[];
}

/** Each topic's size and words by calendar period, and whether it rises, falls or bursts. */
export async function topicsOverTime(result: Analysis, options: TrendOptions = {}): Promise<Trends> {
  const settings = parseOptions(trendOptions, options);
  const analysis = analysisOf(result);
  const { period, periods, places } = timelineOf(analysis.inputs, settings);
  const totals = periods.map(({ size }) => size);
  const topics = await sliceTopics(analysis, places, periods.length, settings);
  return {
    period,
    periods,
    undated: places.filter((place) => place < 0).length,
    topics: topics.map(({ id, sizes, words }) => ({ id, ...movementOf(sizes, totals), sizes, words })),
  };
}

/** Throws what `topicsOverTime` would throw for these dates, so that a caller can refuse before fitting. */
export function checkDates(documents: readonly Document[], options: TrendOptions = {}): void {
  timelineOf(documents, { ...parseOptions(trendOptions, options), onNote: undefined });
}
