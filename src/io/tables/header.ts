/** Finds a table's header among its first rows. */
import { InputError } from "../../core/errors.ts";
import { message } from "../../core/messages/message.ts";
import type { Source } from "../sources/source.ts";
import { findColumn, findNamed } from "./field-names.ts";
import { cellText, isBlank, ROLES } from "./table.ts";

export type Cells = readonly unknown[];

/** A row that is not empty. */
export interface TableRow {
  /** The line of the file, or the row of the sheet, where it starts. */
  readonly line: number;
  readonly cells: Cells;
  /** The cells as their formats show them. */
  readonly shown?: Cells;
  /** The row where a merged cell that covers this one starts. */
  readonly mergedFrom?: number;
}

/** How far down a header is looked for. */
export const HEADER_ROWS = 20;
/** Such as "q1" or "客户意见", and unlike the first sentence of a bare list. */
const LIKE_A_NAME = /^(?:[a-zA-Z_][\w.-]{0,30}|\p{Script=Han}{1,4}\d*)$/u;
/** What Qualtrics and SurveyMonkey put under their headings. */
const SURVEY_HEADING = /^(?:\{"ImportId":|Open-Ended Response$)/;

/** The header, and the line after which the records start. A table without one gets a row of blanks at line 0. */
export function chooseHeader(
  top: readonly TableRow[],
  { name, options, note }: Source,
): [TableRow, end: number] {
  const rows = top.map((row) => row.cells);
  const none = { line: 0, cells: Array(Math.max(...rows.map(({ length }) => length))).fill(null) };
  if (options.header === false) return [none, 0];
  const named = findHeader(rows, options);
  // Tables of pairs often come without a header.
  if (named === undefined && options.headings && !rows[0].every(isLikeAName)) return [none, 0];
  const first = named ?? rows.findIndex((cells) => width(cells) > 1);
  const heading = cellText(rows[0].find((cell) => !isBlank(cell))).trim();
  const isLoneQuestion =
    rows.findLastIndex((cells) => /[?？]\s*$/.test(cells.join(""))) === 0 && rows.length > 2;
  if (first < 0 && !isLikeAName(heading) && !isLoneQuestion && options.textField === undefined)
    throw new InputError("tables.headingOrDocument", { name, heading });
  const index = Math.max(
    0,
    first,
    top.findIndex((_, at) => first >= 0 && at > first && endsCaption(top, first, at, options)),
  );
  if (named === undefined && index === 0 && isLikeTheRest(rows)) {
    note(message("tables.noHeader", { name }));
    return [none, 0];
  }

  const [header, ...below] = top.slice(index, index + 3);
  if (index > 0) note(message("tables.caption", { name, line: header.line }));
  const merged = below.findLast(({ mergedFrom }) => mergedFrom === header.line);
  const last =
    below.findLast(({ cells }) => cells.some((cell) => SURVEY_HEADING.test(cellText(cell)))) ??
    merged ??
    below
      .slice(0, 1)
      .find(({ cells }) => restates(header.cells, cells) || labelsNumbers(rows.slice(index + 1)));
  if (last) note(message("tables.furtherHeadings", { name, line: last.line }));
  // Under a merged heading that spans several columns, each has its own.
  const own = merged && { line: merged.line, cells: header.cells.map((cell, i) => merged.cells[i] || cell) };
  return [own ?? header, (last ?? header).line];
}

/** The index of the row that names a text or title column, below any caption. */
export function findHeader(rows: readonly Cells[], options: Source["options"]): number | undefined {
  let loneName: number | undefined;
  let widest = 0;
  for (const [index, cells] of rows.slice(0, HEADER_ROWS).entries()) {
    const { roles, asked } = namesIn(cells, options);
    if (roles.includes("text") || roles.includes("title") || asked > 0) {
      // A cell of data may say "comment" too, but its row is no wider than the header above it.
      if (width(cells) > 1 && (width(cells) > widest || Math.max(roles.length, asked) > 1)) return index;
      // A lone name heads a one-column table, unless it proves to be the caption of a wider one.
      if (widest <= 1) loneName ??= index;
    }
    widest = Math.max(widest, width(cells));
  }
  return loneName;
}

function namesIn(cells: Cells, options: Source["options"]) {
  const names = cells.map(cellText);
  const roles = ROLES.filter((role) => findColumn(names, role, options) !== undefined);
  return {
    roles,
    asked: names.filter((name) => options.headings && findNamed([name], options.headings)).length,
  };
}

/** A caption of labels and values, such as "Title, Guest survey", looks like a header until a better one follows. */
function endsCaption(
  top: readonly TableRow[],
  first: number,
  at: number,
  options: Source["options"],
): boolean {
  const [previous, { cells, line }, next] = top.slice(at - 1, at + 2);
  const filled = cells.filter((cell) => !isBlank(cell));
  if (!next || filled.length < 2 || !filled.every(mayBeHeading)) return false;
  const widest = Math.max(...top.slice(first, at).map((row) => width(row.cells)));
  const [{ roles: before, asked }, { roles: now }] = [top[first].cells, cells].map((row) =>
    namesIn(row, options),
  );
  const areNames = filled.every(isLikeAName);
  const namesMore = now.length > Math.max(1, before.length) || (areNames && before.join() === "title");
  if (widest === 2 && now.includes("text") && namesMore) return true;
  if (asked > 0 || (before.includes("text") && !now.includes("text"))) return false;
  const isApart = line > previous.line + previous.cells.join("").split("\n").length;
  if (filled.length > widest) return width(next.cells) > widest && (isApart || filled.length >= 2 * widest);
  return isApart && widest === 2 && areNames && !top[first].cells.every(isLikeAName);
}

const mayBeHeading = (cell: unknown) =>
  isYear(cell) || /^\D*\p{L}|^\d{1,3}[.、)]\s*\p{L}/u.test(cellText(cell));

const isYear = (cell: unknown) => /^(?:19|20)\d\d$/.test(cellText(cell));

/** "R_17" and "R_203" have one shape. Words have none. */
function shapeOf(cell: unknown): string {
  return /^.{0,20}\d.{0,20}$/.test(cellText(cell)) ? cellText(cell).replace(/\d+/g, "0") : "";
}

const filledAt = (rows: readonly Cells[], i: number) =>
  rows.map((cells) => cells[i]).filter((cell) => !isBlank(cell));

/** Whether the first row has different words wherever the others have numbers or dates, as a row of labels does. */
function labelsNumbers([first, ...rest]: readonly Cells[]): boolean {
  const isNumeric = (cells: Cells) =>
    cells.length > 1 && cells.every((cell) => /^[^\p{L}]+$/u.test(shapeOf(cell)));
  const labels = first.filter((cell, i) => !isBlank(cell) && isNumeric(filledAt(rest, i)));
  return new Set(labels).size > 1 && labels.every((cell) => /\p{L}/u.test(cellText(cell)));
}

/** Whether the first row has numbers, dates or categories just where the others do, and so is no header. */
function isLikeTheRest([first, ...rest]: readonly Cells[]): boolean {
  const verdicts = first.map((cell, i) => {
    const others = filledAt(rest, i);
    const shapes = new Set(others.map(shapeOf));
    if (shapes.has(shapeOf(cell))) return shapeOf(cell) !== "" || others.includes(cell) ? "alike" : "unknown";
    return shapes.size === 1 && !isBlank(cell) && cellText(cell).length < 12 ? "unlike" : "unknown";
  });
  return (
    first.length > 1 && verdicts.includes("alike") && !verdicts.includes("unlike") && !first.some(isYear)
  );
}

/** Survey tools add a row that restates the headings, as "Start Date" does "StartDate", with each question in full. */
function restates(header: Cells, cells: Cells): boolean {
  const pairs = cells.map((cell, i) => [cellText(cell).trim(), cellText(header[i]).trim()]);
  return pairs.filter(([a, b]) => a && findNamed([a], [b])).length > 1 && pairs.some(([a, b]) => a !== b);
}

function isLikeAName(cell: unknown): boolean {
  return LIKE_A_NAME.test(String(cell).trim());
}

/** The number of cells that hold something. */
export function width(cells: Cells): number {
  return cells.filter((cell) => !isBlank(cell)).length;
}
