import { commonest } from "../../core/arrays.ts";
import { InputError } from "../../core/errors.ts";
import { type Document, idOf } from "../document.ts";
import { DAY, type Moment } from "./calendar.ts";
import { countReader } from "./counts.ts";
import { chooseOrder } from "./order.ts";
import { type DateOrder, inOrder, readWritten, type Unordered, yearOf } from "./written.ts";

/** What spreadsheets, databases, R and pandas write for a missing value. */
const BLANK = /^(?:|-+|#?n\/?a|nan|nat|null|none|\\n|0000-00-00(?: 00:00:00)?)$/i;
const LONGEST_DATE = 100;

/** Reads the documents' dates as one column, on one clock. A blank date gives `undefined`. */
export function readDates(documents: readonly Document[], dateOrder?: DateOrder): (Moment | undefined)[] {
  const column = documents.map(dateText);
  const distinct = [...new Set(column)].filter((value) => !BLANK.test(value));
  const refuse = (value: string, problem = "is not one"): never => {
    const index = column.indexOf(value);
    throw new InputError(
      `Document ${JSON.stringify(idOf(documents[index], index))} has "${value.slice(0, LONGEST_DATE)}" for a date, ` +
        `which ${problem}. Write it like 2024-01-05, or leave it blank.`,
    );
  };

  const clipped = clippedOctober(distinct);
  if (clipped) refuse(clipped, "could be January, or October without its 0");

  const monthly = distinct.filter((value) => SHORT_MONTH.test(value));
  if (monthly.length > 0 && !areYears(monthly))
    refuse(monthly[0], "could be a month of that year, or a day without one");

  const moments = new Map<string, Moment>();
  const unordered = new Map<string, Unordered>();
  const readCount = countReader(distinct);
  for (const value of distinct) {
    if (value.length > LONGEST_DATE) refuse(value);
    const date = readCount(value) ?? readWritten(withWholeYear(value)) ?? refuse(value);
    if ("numbers" in date) unordered.set(value, date);
    else moments.set(value, date);
  }
  const order = dateOrder ?? chooseOrder(unordered);
  for (const [value, date] of unordered)
    moments.set(value, inOrder(date, order) ?? refuse(value, `is not one in a ${order} column`));
  return onOneClock(column.map((value) => moments.get(value)));
}

function dateText(document: Document): string {
  const date = typeof document === "string" ? undefined : document.date;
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

/** Moves times to the column's commonest offset, unless all are midnights: those are days, in summer time or not. */
function onOneClock(moments: (Moment | undefined)[]): (Moment | undefined)[] {
  if (moments.every((moment) => !moment || moment.time % DAY === 0)) return moments;
  const [offset = 0] = commonest(moments.flatMap((moment) => moment?.offset ?? []));
  return moments.map((moment) =>
    moment?.offset === undefined || moment.offset === offset
      ? moment
      : { ...moment, time: moment.time - moment.offset + offset, offset },
  );
}
