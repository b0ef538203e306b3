import { argmax, labelSizes, range } from "../../../core/arrays.ts";
import { InputError } from "../../../core/errors.ts";
import { OptionError } from "../../../core/options.ts";
import { notify, type RunOptions } from "../../../core/run.ts";
import { CALENDAR, DAY, isFiner, type Moment, PERIODS, type Period } from "../../../text/dates/calendar.ts";
import { readDates } from "../../../text/dates/column.ts";
import type { DateOrder } from "../../../text/dates/written.ts";
import type { Table } from "../columns.ts";

export interface TrendPeriod {
  readonly label: string;
  /** Its first day in ISO form, with the time if periods are hours. */
  readonly start: string;
  /** How many documents fall in it, with or without a topic. */
  readonly size: number;
}

export interface Timeline {
  readonly period: Period;
  readonly periods: TrendPeriod[];
  /** Each document's index in `periods`, or -1. */
  readonly places: number[];
}

interface Choices extends Pick<RunOptions, "onNote"> {
  readonly period?: Period;
  readonly dateOrder?: DateOrder;
}

const MAX_PERIODS = 1000;
const USUAL_PERIODS = 30;
/** Up to this share of the dates may be left out, so that a few odd ones do not set the scale for all. */
const ODD_SHARE = 0.05;

/** Sorts documents into consecutive calendar periods. */
export function timelineOf({ inputs, excluded = [] }: Table, choices: Choices): Timeline {
  // The rows that are left out still help to tell days from months.
  const moments = readDates(inputs, choices.dateOrder, choices);
  for (const row of excluded) moments[row] = undefined;
  const dated = moments.filter((moment) => moment !== undefined);
  if (dated.length === 0) throw new InputError("views.noDates");
  const precision = precisionOf(dated);
  const all = Float64Array.from(dated, ({ time }) => time).sort();
  const times = withoutStrays(all, precision);
  const period = choices.period ?? choosePeriod(times, precision);
  checkPeriod(period, times, precision);

  const { numberOf, startOf, label } = CALENDAR[period];
  const [first, last] = [times[0], times[times.length - 1]];
  const origin = numberOf(first);
  const isStray = ({ time }: Moment) => time < first || time > last;
  const isVague = (moment: Moment) => isFiner(period, moment.precision);
  const places = moments.map((moment) =>
    !moment || isStray(moment) || isVague(moment) ? -1 : numberOf(moment.time) - origin,
  );
  const [strays, vague] = [dated.filter(isStray), dated.filter(isVague)];
  if (strays.length > 0) notify(choices, "views.strayDates", sampleOf(strays));
  if (vague.length > 0) notify(choices, "views.vagueDates", { ...sampleOf(vague), period });

  const sizes = labelSizes(places);
  const periods = range(countPeriods(period, times)).map((index) => {
    const start = new Date(startOf(origin + index)).toJSON();
    return {
      label: label(start),
      start: period === "hour" ? start : start.slice(0, 10),
      size: sizes[index] ?? 0,
    };
  });
  return { period, periods, places };
}

/** The finest period that nearly all dates name. */
function precisionOf(dated: readonly Moment[]): Period {
  const ranks = Uint8Array.from(dated, ({ precision }) => PERIODS.indexOf(precision)).sort();
  return PERIODS[ranks[ranks.length - 1 - Math.floor(ODD_SHARE * ranks.length)]];
}

/** Drops the ends of some sorted times that lie beyond a wide gap, as typing errors and placeholders do. */
function withoutStrays(times: Float64Array, precision: Period): Float64Array {
  let from = Math.round(ODD_SHARE * times.length);
  let to = times.length - 1 - from;
  const { startOf } = CALENDAR[precision];
  const widestGap = Math.max(2 * (times[to] - times[from]), 30 * Math.max(DAY, startOf(1) - startOf(0)));
  while (from > 0 && times[from] - times[from - 1] <= widestGap) from--;
  while (to < times.length - 1 && times[to + 1] - times[to] <= widestGap) to++;
  return times.subarray(from, to + 1);
}

function countPeriods(period: Period, times: Float64Array): number {
  const { numberOf } = CALENDAR[period];
  return numberOf(times[times.length - 1]) - numberOf(times[0]) + 1;
}

/**
 * The period that gives nearest to √n bins, which keeps both the bins and the documents in each numerous. For n it
 * takes the median bin times their number, so that a few busy days do not leave all the others nearly empty.
 */
function choosePeriod(times: Float64Array, precision: Period): Period {
  const finest = grainOf(times);
  const candidates = PERIODS.filter((period) => !isFiner(period, precision) && !isFiner(period, finest));
  const fits = candidates.map((period) => {
    const count = countPeriods(period, times);
    if (count === 1) return -Infinity;
    const documents = count > MAX_PERIODS ? 0 : count * medianSize(period, times);
    return -Math.abs(Math.log(count / Math.max(4, Math.min(USUAL_PERIODS, Math.sqrt(documents)))));
  });
  return candidates[argmax(fits)];
}

function medianSize(period: Period, times: Float64Array): number {
  const { numberOf } = CALENDAR[period];
  const [origin, sizes] = [numberOf(times[0]), new Int32Array(countPeriods(period, times))];
  for (const time of times) sizes[numberOf(time) - origin]++;
  return sizes.sort()[sizes.length >> 1];
}

/** Spreadsheets store January 2024 as its first midnight, so times that all start a month stand for months. */
function grainOf(times: Float64Array): Period {
  const startsOne = (period: Period) => {
    const { numberOf, startOf } = CALENDAR[period];
    return times.every((time) => startOf(numberOf(time)) === time);
  };
  return (["year", "quarter", "month", "day"] as const).find(startsOne) ?? "hour";
}

function checkPeriod(period: Period, times: Float64Array, precision: Period): void {
  const count = countPeriods(period, times);
  const usable = PERIODS.filter(
    (other) => !isFiner(other, precision) && countPeriods(other, times) <= MAX_PERIODS,
  );
  if (usable.includes(period)) return;
  if (isFiner(period, precision))
    throw new OptionError("period", "views.periodTooFine", { period, precision, usable });
  throw new OptionError("period", "views.tooManyPeriods", { period, count, most: MAX_PERIODS, usable });
}

function sampleOf(moments: readonly Moment[]) {
  const [{ time, precision }] = moments;
  return { count: moments.length, example: CALENDAR[precision].label(new Date(time).toJSON()) };
}
