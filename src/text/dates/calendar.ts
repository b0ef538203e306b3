/** Calendar arithmetic, all in UTC so that the machine's time zone plays no part. */

/** From fine to coarse. */
export const PERIODS = ["hour", "day", "week", "month", "quarter", "year", "decade"] as const;
export type Period = (typeof PERIODS)[number];

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

interface Scale {
  /** The number of the period that holds a time. Consecutive periods have consecutive numbers. */
  numberOf(time: number): number;
  startOf(number: number): number;
  /** Names a period, from the ISO form of its start. */
  label(start: string): string;
}

const everyMs = (length: number, origin = 0) => ({
  numberOf: (time: number) => Math.floor((time - origin) / length),
  startOf: (number: number) => origin + number * length,
});

const everyMonths = (length: number) => ({
  numberOf(time: number) {
    const date = new Date(time);
    return Math.floor((12 * date.getUTCFullYear() + date.getUTCMonth()) / length);
  },
  startOf: (number: number) => Date.UTC(1970, number * length - 12 * 1970),
});

const FIRST_MONDAY = 4 * DAY;

export const CALENDAR: Record<Period, Scale> = {
  hour: { ...everyMs(HOUR), label: (start) => start.slice(0, 16).replace("T", " ") },
  day: { ...everyMs(DAY), label: (start) => start.slice(0, 10) },
  week: { ...everyMs(7 * DAY, FIRST_MONDAY), label: (start) => start.slice(0, 10) },
  month: { ...everyMonths(1), label: (start) => start.slice(0, 7) },
  quarter: { ...everyMonths(3), label: (start) => `${start.slice(0, 4)} Q${(+start.slice(5, 7) + 2) / 3}` },
  year: { ...everyMonths(12), label: (start) => start.slice(0, 4) },
  decade: { ...everyMonths(120), label: (start) => `${start.slice(0, 4)}s` },
};

export const isFiner = (period: Period, other: Period) => PERIODS.indexOf(period) < PERIODS.indexOf(other);

/** A date that has been read. */
export interface Moment {
  /** What the calendar and clock showed, as if they were in UTC. */
  readonly time: number;
  /** The finest period that it names. */
  readonly precision: Period;
}

/** The start of a day, if the calendar has it: `Date.UTC` alone rolls 30 February into March. */
export function startOfDay(year: number, month: number, day: number): number | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists =
    date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.getTime() : undefined;
}
