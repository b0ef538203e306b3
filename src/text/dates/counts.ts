import { DAY, type Moment } from "./calendar.ts";

/** Dates that count days or seconds from an epoch. */

const NUMBER = /^-?\d+(?:\.\d+)?(?:e\+?\d+)?$/i;
/** 202401050930 and the like, which are as long as Unix times. */
const CALENDAR_DIGITS = /^(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d(?:[0-2]\d(?:[0-5]\d){0,2})?$/;

const EXCEL_EPOCH = Date.UTC(1899, 11, 30);
/** 1927 to 2119. Smaller numbers look like years. */
const EXCEL_SERIALS = { from: 10_000, to: 80_000 };
/** 1973, in seconds. Smaller numbers look like 20240105. */
const FIRST_UNIX_TIME = 1e8;

/** Decides what a column's numbers count, and returns a reader that passes over every other value. */
export function countReader(column: readonly string[]): (value: string) => Moment | undefined {
  const numbers = column.filter((value) => NUMBER.test(value));
  const typical = Float64Array.from(numbers, (value) => Math.abs(Number(value))).sort()[numbers.length >> 1];
  const spelledOut = numbers.filter((value) => CALENDAR_DIGITS.test(value)).length;
  const isUnix = typical >= FIRST_UNIX_TIME && spelledOut <= numbers.length / 2;
  return (value) => {
    if (!NUMBER.test(value)) return undefined;
    return isUnix ? fromUnix(Number(value), typical) : fromExcel(Number(value));
  };
}

/** In seconds, milliseconds, microseconds or nanoseconds. The column tells which for a time close to 1970. */
function fromUnix(count: number, typical: number): Moment | undefined {
  const size = Math.max(Math.abs(count), typical);
  const perSecond = [1, 1e3, 1e6, 1e9].find((unit) => size / unit < 1e10);
  return perSecond ? { time: Math.round(count / (perSecond / 1000)), precision: "hour" } : undefined;
}

function fromExcel(days: number): Moment | undefined {
  if (days < EXCEL_SERIALS.from || days > EXCEL_SERIALS.to) return undefined;
  const seconds = Math.round((days * DAY) / 1000);
  return { time: EXCEL_EPOCH + 1000 * seconds, precision: Number.isInteger(days) ? "day" : "hour" };
}
