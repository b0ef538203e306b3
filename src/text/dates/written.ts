import { type Moment, type Period, startOfDay } from "./calendar.ts";
import { splitClock } from "./clock.ts";

export const DATE_ORDERS = ["day-first", "month-first", "year-first"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** A date such as 05/01/24, which only its column or the user can put in order. */
export interface Unordered {
  readonly numbers: readonly string[];
  readonly clock?: number;
}

const MONTHS = "january february march april may june july august september october november december".split(
  " ",
);

/** Weekdays, remarks in brackets, and the small words of "the 5th of January". */
const PADDING =
  /\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?|(?:星期|周|週|礼拜|禮拜)[一二三四五六日天]|\([^()]*\)|\[[^[\]]*\]|(?<=\d)(?:st|nd|rd|th)\b|\b(?:the|of)\b|,/g;

const form = (pattern: string) =>
  new RegExp(
    `^${pattern}$`
      .replaceAll("_", " ?[-/. ] ?")
      .replace("YYYY", String.raw`(?<year>\d{4})`)
      .replace("YY", String.raw`(?<year>\d{4}|\d\d)`)
      .replace("MONTH", String.raw`(?<month>[a-z]{3,9})\.?`)
      .replace("MM", String.raw`(?<month>\d\d?)`)
      .replace("DD", String.raw`(?<day>\d\d?)`)
      .replace("QQ", "(?<quarter>[1-4])"),
  );

const FORMS = [
  "YYYY(?:_MM(?:_DD\\.?)?)?",
  "YY ?年(?: ?MM ?月份?(?: ?DD ?[日号號]?)?)?",
  "MONTH_DD_YY",
  "DD(?:_)?MONTH(?:_)?YY",
  "YYYY_MONTH(?:_DD)?",
  "MONTH_YYYY",
  "MM_YYYY",
  "YYYY(?:_|年)?qQQ",
  "qQQ(?:_)?YYYY",
  "YYYY ?年? ?第?QQ季度?",
  String.raw`YYYY(?<month>\d\d)(?<day>\d\d)?`,
].map(form);

const UNORDERED = /^(\d\d?) ?[-/. ] ?(\d\d?) ?[-/. ] ?(\d{4}|\d\d?)$/;

/** ISO 8601 without separators: 20240105T0930, or 20240105093000. */
const COMPACT_CLOCK = /^(\d{8})[t ]?(\d\d)(\d\d)?(\d\d)?(?=$|[z+-])/;

/** Reads a date in English, Chinese or digits. */
export function readWritten(written: string): Moment | Unordered | undefined {
  const plain = withDigits(written.normalize("NFKC").toLowerCase().replace(PADDING, " "));
  const [rest, clock] = splitClock(
    plain
      .replace(/\s+/g, " ")
      .trim()
      .replace(
        COMPACT_CLOCK,
        (_, day, hour, minute = "00", second = "00") => `${day} ${hour}:${minute}:${second}`,
      ),
  );
  const date = rest.replace(/ +/g, " ").trim();
  const numbers = UNORDERED.exec(date)?.slice(1);
  if (numbers) return { numbers, clock };
  const fields = FORMS.find((pattern) => pattern.test(date))?.exec(date)?.groups;
  return fields && momentOf(fields, clock);
}

export function inOrder({ numbers: [a, b, c], clock }: Unordered, order: DateOrder): Moment | undefined {
  // A year of four digits can only stand last here, whatever was asked for.
  if (order === "year-first")
    return c.length > 2 ? undefined : momentOf({ year: a, month: b, day: c }, clock);
  return momentOf(
    order === "day-first" ? { day: a, month: b, year: c } : { month: a, day: b, year: c },
    clock,
  );
}

function momentOf({ year = "", quarter, month, day }: Partial<Record<string, string>>, clock?: number) {
  const monthNumber = quarter ? 3 * Number(quarter) - 2 : monthOf(month ?? "1");
  const start = startOfDay(yearOf(year), monthNumber, Number(day ?? 1));
  if (start === undefined || (clock !== undefined && !day)) return undefined;
  const precision: Period =
    clock !== undefined ? "hour" : day ? "day" : month ? "month" : quarter ? "quarter" : "year";
  return { time: start + (clock ?? 0), precision };
}

const LAST_YEAR = 2200;

/** Two digits mean 1969 to 2068, as in POSIX. A number far in the future is an id, not a year. */
export function yearOf(digits: string): number {
  const year = Number(digits);
  if (digits.length === 2) return year + (year < 69 ? 2000 : 1900);
  return year >= 1000 && year <= LAST_YEAR ? year : Number.NaN;
}

const monthOf = (month: string) => Number(month) || MONTHS.findIndex((name) => name.startsWith(month)) + 1;

/** Writes Chinese numerals as digits: 二〇二四 is 2024, 十二 is 12, and 廿一 is 21. */
function withDigits(text: string): string {
  return text
    .replace(/[〇○零一二三四五六七八九]/g, (numeral) => String("一二三四五六七八九".indexOf(numeral) + 1))
    .replace("廿", "2十")
    .replace("卅", "3十")
    .replace(/(\d?)十(\d?)/g, (_, tens, units) => `${tens || 1}${units || 0}`);
}
