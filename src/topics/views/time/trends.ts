import { z } from "zod";
import { parseOptions, runOptions } from "../../../core/options.ts";
import { PERIODS, type Period } from "../../../text/dates/calendar.ts";
import { DATE_ORDERS } from "../../../text/dates/written.ts";
import type { Analysis } from "../../analysis.ts";
import { analysisOf } from "../../source.ts";
import { groupBy, groupingOf } from "../grouping.ts";
import { measureSlices } from "../measures.ts";
import { countedRows, membersOf } from "../members.ts";
import type { Measures } from "../statistics/means.ts";
import { followTopics, type Movement } from "../statistics/movement.ts";
import { type SlicedTopic, sliceWords } from "./slices.ts";
import { type TrendPeriod, timelineOf } from "./timeline.ts";

export const trendOptions = z.strictObject({
  period: z.enum(PERIODS).optional().describe("length of a period (default: chosen from the dates)"),
  dateOrder: z.enum(DATE_ORDERS).optional().describe("how to read dates such as 05/01/24"),
  /** Judges each trend within these groups, so that a change in their mix makes none. */
  by: groupBy.optional(),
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
  readonly periods: (TrendPeriod & { readonly measures?: Measures })[];
  /** How many documents are in no period. */
  readonly undated: number;
  /** The column within whose groups the trends were judged, if it was given by name. */
  readonly by?: string;
  readonly topics: TopicTrend[];
  /** Each document's index in `periods`, or -1. */
  readonly places: readonly number[];
}

/** Each topic's size and words by calendar period, and whether it rises, falls, bursts or is new. */
export async function topicsOverTime(source: Analysis, options: TrendOptions = {}): Promise<Trends> {
  const settings = parseOptions(trendOptions, options);
  const analysis = analysisOf(source);
  const { period, periods, places } = timelineOf(analysis, settings);
  const slices = { places, count: periods.length };
  const groups = settings.by === undefined ? undefined : groupingOf(analysis, settings.by);
  const [words, measured] = [await sliceWords(analysis, slices, settings), measureSlices(analysis, slices)];
  const courses = followTopics(membersOf(analysis), slices, groups);
  return {
    period,
    periods: periods.map((one, at) => ({ ...one, ...measured[at] })),
    undated: countedRows(analysis).filter((row) => places[row] < 0).length,
    by: groups?.name,
    topics: courses.map((course, id) => ({ id, ...course, words: words[id] })),
    places,
  };
}
