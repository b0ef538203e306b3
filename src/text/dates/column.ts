import { InputError } from "../../core/errors.ts";
import { notify, type RunOptions } from "../../core/run.ts";
import { type Document, idOf } from "../document.ts";
import type { Moment } from "./calendar.ts";
import { countReader } from "./counts.ts";
import { chooseOrder } from "./order.ts";
import { type DateOrder, inOrder, readWritten, type Unordered, yearOf } from "./written.ts";

/** What spreadsheets, databases, R and pandas write for a missing value. */
const BLANK = /^(?:|-+|#?n\/?a|nan|nat|null|none|\\n|0000-00-00(?: 00:00:00)?)$/i;
const LONGEST_DATE = 100;
/** With more unreadable values than this, the column holds something else, or is read the wrong way. */
const UNREADABLE_SHARE = 0.25;

/** Reads the documents' dates as one column. A blank date gives `undefined`, and so do a few unreadable ones, with a note. */
export function readDates(
  documents: readonly Document[],
  dateOrder?: DateOrder,
  run: Pick<RunOptions, "onNote"> = {},
): (Moment | undefined)[] {
  const column = documents.map((document) => dateText(typeof document === "string" ? "" : document.date));
  const filled = column.filter((value) => !BLANK.test(value));
  const distinct = [...new Set(filled)];
  const example = (value: string) => {
    const index = column.indexOf(value);
    return { id: idOf(documents[index], index), value: value.slice(0, LONGEST_DATE) };
  };

  const clipped = clippedOctober(distinct);
  if (clipped) throw new InputError("dates.clippedOctober", example(clipped));
  const monthly = distinct.filter((value) => SHORT_MONTH.test(value));
  if (monthly.length > 0 && !areYears(monthly)) throw new InputError("dates.monthOrDay", example(monthly[0]));

  const moments = new Map<string, Moment | undefined>();
  const unordered = new Map<string, Unordered>();
  const read = dateReader(distinct);
  for (const value of distinct) {
    const date = read(value);
    if (date && "numbers" in date) unordered.set(value, date);
    else moments.set(value, date);
  }
  const order = dateOrder ?? chooseOrder(unordered);
  for (const [value, date] of unordered) moments.set(value, inOrder(date, order));

  const unreadable = filled.filter((value) => !moments.get(value));
  if (unreadable.length > 0) {
    const first = example(unreadable[0]);
    if (unreadable.length > UNREADABLE_SHARE * filled.length)
      throw new InputError("dates.invalid", { ...first, order: unordered.has(unreadable[0]) ? order : "" });
    notify(run, "dates.unreadable", { ...first, count: unreadable.length });
  }
  return column.map((value) => moments.get(value));
}

/** Whether nearly all of some cells read as dates, in one order or another. */
export function holdsDates(cells: readonly unknown[]): boolean {
  const filled = cells.map(dateText).filter((value) => !BLANK.test(value));
  const read = dateReader(filled);
  let spare = UNREADABLE_SHARE * filled.length;
  return filled.length > 0 && filled.every((value) => read(value) !== undefined || --spare >= 0);
}

function dateReader(column: readonly string[]): (value: string) => Moment | Unordered | undefined {
  const readCount = countReader(column);
  return (value) =>
    value.length > LONGEST_DATE ? undefined : (readCount(value) ?? readWritten(withWholeYear(value)));
}

function dateText(date: unknown): string {
  if (date instanceof Date) return date.toJSON() ?? "Invalid Date";
  return String(date ?? "")
    .normalize("NFKC")
    .trim()
    .replace(/^(\d{4}|\d{6}|\d{8})\.0$/, "$1"); // pandas writes a column of integers with gaps as floats
}

/** A spreadsheet takes the month 2024.10 for a number, and stores 2024.1. */
function clippedOctober(values: readonly string[]): string | undefined {
  const withMonth = (month: string) => values.find((value) => value.slice(4) === `.${month}`);
  return withMonth("11") && !withMonth("10") ? withMonth("1") : undefined;
}

/** Excel shows a month as Jan-24, or in some countries as 24-Jan. */
const SHORT_MONTH = /^(?:[a-z]{3}-\d\d|\d\d-[a-z]{3})$/i;
const [lettersOf, numberOf] = [
  (value: string) => value.replace(/[\d-]/g, ""),
  (value: string) => +value.replace(/\D/g, ""),
];

/** The numbers are years if one can be no day, or if they follow on and vary less than the months do. A lone 01 is likelier a day. */
function areYears(values: readonly string[]): boolean {
  const numbers = [...new Set(values.map(numberOf))];
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  if (least === 0 || most > 31) return true;
  return most > 1 && most - least < numbers.length && numbers.length < new Set(values.map(lettersOf)).size;
}

function withWholeYear(value: string): string {
  return SHORT_MONTH.test(value) ? `${lettersOf(value)} ${yearOf(value.replace(/\D/g, ""))}` : value;
}
