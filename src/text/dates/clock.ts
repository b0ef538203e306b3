import { HOUR } from "./calendar.ts";

export interface Clock {
  /** Milliseconds since midnight. */
  readonly elapsed: number;
  readonly offset?: number;
}

/** Those of RFC 2822, less CST, which is China's as well as Chicago's. Any other name leaves the clock as written. */
const ZONE_HOURS = new Map(
  Object.entries({
    z: 0,
    ut: 0,
    utc: 0,
    gmt: 0,
    edt: -4,
    est: -5,
    cdt: -5,
    mdt: -6,
    mst: -7,
    pdt: -7,
    pst: -8,
  }),
);

const CLOCK = new RegExp(
  String.raw`(?:(?<=\d)t|\bat |(?<part>凌晨|早上|上午|中午|下午|傍晚|晚上) ?)?` +
    String.raw`(?<!\d)(?<hour>\d\d?)(?:[:时時点點](?<minute>\d\d?)分?(?::?(?<second>\d\d?)(?:[.,]\d+)?秒?)?|[时時点點]|(?= ?[ap]m\b))` +
    String.raw`(?: ?(?<half>[ap])\.?m\b\.?)?` +
    String.raw`(?: ?(?<zone>z|utc?|[a-z]{2,3}t(?<!oct|sept))\b)?` +
    String.raw`(?: ?(?<sign>[+-])(?<hours>\d\d?):?(?<minutes>\d\d)?\b(?: (?:utc|[a-z]{2,3}t)$)?)?`,
);

/** Takes the time of day out of a lower-case date. An impossible time stays in, and so spoils the date. */
export function splitClock(text: string): [date: string, clock?: Clock] {
  const fields = CLOCK.exec(text)?.groups;
  if (!fields) return [text];
  const [hour, minute, second] = [hourOf(fields), Number(fields.minute ?? 0), Number(fields.second ?? 0)];
  const elapsed = hour * HOUR + (60 * minute + second) * 1000;
  if (elapsed > (fields.part === "晚上" ? 25 : 24) * HOUR || minute > 59 || second > 60) return [text];
  return [text.replace(CLOCK, " "), { elapsed, offset: offsetOf(fields) }];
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

function offsetOf({ zone = "", sign, hours, minutes = "0" }: Fields): number | undefined {
  const ahead = sign ? Number(`${sign}1`) * (Number(hours) + Number(minutes) / 60) : ZONE_HOURS.get(zone);
  return ahead === undefined ? undefined : ahead * HOUR;
}
