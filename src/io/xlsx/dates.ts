/** A spreadsheet holds dates, times and durations as days, and only a format tells them from numbers. We hold them as text. */
import { getFormatDateInfo } from "numfmt";
import { DAY } from "../../text/dates/calendar.ts";

/** Excel takes 1900 for a leap year, so its count is right from March of that year. */
const epochOf = (is1904: boolean) => (is1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30));
const LAST_SERIAL = 2_958_465;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d(?:\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;
const DURATION = /^(?:(\d+) days )?(\d\d+):([0-5]\d):([0-5]\d(?:\.\d+)?)$/;

/** How to write the numbers of a format as text, if it is one of dates or times. */
export function dateWriter(
  format: string,
  is1904: boolean,
): ((serial: number) => string | number) | undefined {
  const { type, year, day, month, seconds, hours } = getFormatDateInfo(format);
  if (type === "none") return undefined;
  const isElapsed = /\[[hms]+\]/i.test(format);
  const isDate = !isElapsed && (year || day || (month && !seconds));
  // Days as doubles put 10:00 at 09:59:59.9999997.
  const step = /s\]?\.0/i.test(format) ? 1 : 1000;
  return (serial) => {
    if (serial < 0 || serial > LAST_SERIAL) return serial;
    const time = step * Math.round((serial * DAY) / step);
    const [date, clock] = new Date(epochOf(is1904) + time)
      .toJSON()
      .replace(/(?:\.000)?Z/, "")
      .split("T");
    if (!isDate && (isElapsed || serial < 366))
      return `${Math.floor((24 * time) / DAY)}`.padStart(2, "0") + clock.slice(2);
    return hours || time % DAY > 0 ? `${date} ${clock}` : date;
  };
}

/** An ISO date or a duration as days, with a format that shows as much as the text does. */
export function serialOf(text: string, is1904 = false): { value: number; format: string } | undefined {
  const fraction = text.includes(".") ? ".000" : "";
  const [, days = 0, hours, minutes, seconds] = DURATION.exec(text) ?? [];
  if (hours)
    return {
      value: +days + (3600 * +hours + 60 * +minutes + +seconds) / 86_400,
      format: `${days === 0 && +hours < 24 ? "hh" : "[hh]"}:mm:ss${fraction}`,
    };

  const [, date, clock, rest = "", zone] = DATE.exec(text) ?? [];
  const time = date ? Date.parse(`${date}T${clock ?? "00:00"}${rest}Z`) : Number.NaN;
  const value = (time - epochOf(is1904)) / DAY;
  // `Date.parse` rolls 30 February into March.
  if (!(value > 60) || !new Date(time).toJSON().startsWith(date)) return undefined;
  return {
    value,
    format: `yyyy-mm-dd${clock ? " hh:mm" : ""}${rest && `:ss${fraction}`}${zone ? `"${zone}"` : ""}`,
  };
}
