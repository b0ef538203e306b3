import { HOUR } from "./calendar.ts";

const CLOCK = new RegExp(
  String.raw`(?:(?<=\d)t|\bat |(?<part>凌晨|早上|上午|中午|下午|傍晚|晚上) ?)?` +
    String.raw`(?<!\d)(?<hour>\d\d?)(?:[:时時点點](?<minute>\d\d?)分?(?::?(?<second>\d\d?)(?<fraction>[.,]\d+)?秒?)?|[时時点點]|(?= ?[ap]m\b))` +
    String.raw`(?: ?(?<half>[ap])\.?m\b\.?)?` +
    String.raw`(?: ?(?:z|utc?|[a-z]{2,3}t(?<!oct|sept))\b)?` +
    String.raw`(?: ?[+-]\d\d?:?(?:\d\d)?\b(?: (?:utc|[a-z]{2,3}t)$)?)?`,
);

/** 11.35 after a whole date, as Finnish and Indian spreadsheets write a time. */
const DOTTED = /(?<=\d[-/.]\d\d?[-/.]\d+ |[a-z] \d{4} )(\d\d?)\.(\d\d)(?:\.(\d\d))?(?![\d.:])/;

/**
 * Takes the time of day, in milliseconds, out of a lower-case date. A time counts as written, so its zone is dropped.
 * An impossible time stays in, and so spoils the date.
 */
export function splitClock(written: string): [date: string, clock?: number] {
  const text = written.replace(DOTTED, (_, hour, minute, second = "00") => `${hour}:${minute}:${second}`);
  const fields = CLOCK.exec(text)?.groups;
  if (!fields) return [text];
  const [hour, minute, second] = [hourOf(fields), Number(fields.minute ?? 0), Number(fields.second ?? 0)];
  // Spreadsheets export 10:00 as 09:59:59.999997.
  const fraction = Number(fields.fraction?.replace(",", ".") ?? 0);
  const elapsed = hour * HOUR + Math.round((60 * minute + second + fraction) * 1000);
  if (elapsed > (fields.part === "晚上" ? 25 : 24) * HOUR || minute > 59 || second > 60) return [text];
  return [text.replace(CLOCK, " "), elapsed];
}

type Fields = Partial<Record<string, string>>;

function hourOf({ hour, half, part = "" }: Fields): number {
  const written = Number(hour);
  if (written > 12) return written;
  // 晚上12点 is the midnight that ends the day.
  if (written === 12 && part === "晚上") return 24;
  if (half === "p" || /下午|晚/.test(part) || (part === "中午" && written < 10)) return (written % 12) + 12;
  return half === "a" || /凌晨|早上|上午/.test(part) ? written % 12 : written;
}
