import { DAY as DAY_MS, startOfDay } from "../../text/dates/calendar.ts";

/** A date as a text mentions it, which is seldom whole. */
export interface DateMention {
  readonly start: number;
  readonly end: number;
  readonly kind: "day" | "year" | "weekday";
  /** The same in both languages: a day of the year from 0, a year, or a day of the week from 0. */
  readonly value: number;
}

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const WEEKDAYS = "Mon Tues Wednes Thurs Fri Satur Sun".split(" ");
const MONTH_NAME =
  "(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t|tember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)";
const MONTH = `(?:${MONTH_NAME}|${MONTH_NAME.toUpperCase()})\\b`;
const DAY = "[0-3]?\\d(?!\\d)";
const ORDINAL = "(?:st|nd|rd|th)?";

const FORMS = [
  `(?<month>[01]?\\d) ?月 ?(?<day>${DAY})(?: ?[日号號])?`,
  `(?<=(?:19|20)\\d\\d)[-/](?<isoMonth>[01]?\\d)[-/](?<isoDay>${DAY})`,
  `\\b(?<monthFirst>${MONTH})\\.? (?<dayAfter>${DAY})${ORDINAL}`,
  `\\b(?<dayFirst>${DAY})${ORDINAL} (?:of )?(?<monthAfter>${MONTH})`,
  "(?<![\\d.$£€])(?<year>(?:19|20)\\d\\d)(?![\\d元万亿人名个]|\\.\\d)(?: ?年)?",
  `\\b(?<weekday>${WEEKDAYS.join("|")})day\\b`,
  "(?:星期|周|週)(?<chineseWeekday>[一二三四五六日])",
];
/** A look at the first character spares trying every form at most places, which halves the time. */
const MENTION = new RegExp(`(?=[-/\\dA-Z星周週])(?:${FORMS.join("|")})`, "g");

/** The days, years and weekdays that a text names, in order. */
export function dateMentions(text: string): DateMention[] {
  const found: DateMention[] = [];
  for (const { 0: whole, index: start, groups = {} } of text.matchAll(MENTION)) {
    const meaning = meaningOf(groups);
    if (meaning) found.push({ start, end: start + whole.length, ...meaning });
  }
  return found;
}

function meaningOf(
  parts: Record<string, string | undefined>,
): Pick<DateMention, "kind" | "value"> | undefined {
  if (parts.year) return { kind: "year", value: +parts.year };
  if (parts.weekday) return { kind: "weekday", value: WEEKDAYS.indexOf(parts.weekday) };
  if (parts.chineseWeekday) return { kind: "weekday", value: "一二三四五六日".indexOf(parts.chineseWeekday) };
  const name = parts.monthFirst ?? parts.monthAfter;
  const month = name
    ? MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1
    : Number(parts.month ?? parts.isoMonth);
  const day = Number(parts.day ?? parts.isoDay ?? parts.dayAfter ?? parts.dayFirst);
  // A leap year, so that every day has a number.
  const start = startOfDay(2000, month, day);
  return start === undefined ? undefined : { kind: "day", value: (start - Date.UTC(2000, 0)) / DAY_MS };
}

const DATE_WORD = new RegExp(
  `^(?:${MONTH}|(?:${WEEKDAYS.join("|")})day|[AP]M|[ap]\\.m|[ECMP][SD]?T|GMT|UTC|(?:星期|周|週)[一二三四五六日])\\.?$`,
);

/** Whether a phrase only tells when, as "December" and "arrested Wednesday" do, and "Black Friday" does not. */
export function tellsWhen(phrase: string): boolean {
  const words = phrase.replace(/['’]s\b/g, "").split(" ");
  const others = words.filter((word) => !DATE_WORD.test(word));
  return others.length < words.length && !others.some((word) => /^\p{Lu}/u.test(word));
}

/** How far apart two days of the year are, the short way round. */
export function daysBetween(a: number, b: number): number {
  return Math.min(Math.abs(a - b), 366 - Math.abs(a - b));
}
