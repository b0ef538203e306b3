import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { quoteAll } from "../messages.ts";
import { peek } from "../sources/peek.ts";
import { checkCount } from "../sources/size-checks.ts";
import type { Fields, Source } from "../sources/source.ts";
import { findColumn, findNamed, ROLES } from "./field-names.ts";

export type Cells = readonly unknown[];

export interface TableRow {
  /** The line of the file, or the row of the sheet, where it starts. */
  readonly line: number;
  readonly cells: Cells;
}

/** How far down a header is looked for. */
export const HEADER_ROWS = 20;
/** Such as "q1" or "客户意见", and unlike the first sentence of a bare list. */
const LIKE_A_NAME = /^(?:[a-zA-Z_][\w.-]{0,30}|\p{Script=Han}{1,4}\d*)$/u;

/** Turns the non-empty rows of a CSV file or a sheet into records, by the names in its header. */
export async function* tableRecords(stream: AsyncIterable<TableRow>, source: Source): AsyncGenerator<Fields> {
  const [top, rows] = await peek(stream, HEADER_ROWS);
  if (top.length === 0) return;
  const header = source.options.header === false ? unnamedHeader(top) : chooseHeader(top, source);
  checkColumns(header.cells.length, source.name);
  const names = columnNames(header.cells);
  // Spreadsheets pad tables with columns that have neither a name nor a value.
  const isPadding = header.cells.map(isBlank);

  let found = false;
  for await (const { line, cells } of rows) {
    if (line <= header.line) continue;
    if (cells.length > names.length && width(cells.slice(names.length)) > 0) {
      throw new InputError(
        `Line ${line} of ${source.name} has ${cells.length} cells, but its header has ${names.length}. ` +
          "Put quotes around any text that contains the delimiter, or name the delimiter with --delimiter.",
      );
    }
    if (isRepeated(header.cells, cells)) {
      source.note(
        `Skipped the header where it is repeated, first on line ${line} of ${source.name}.`,
        "repeat",
      );
      continue;
    }
    found = true;
    const entries = names.map((name, i) => [name, cells[i] ?? ""] as const);
    yield Object.fromEntries(entries.filter((_, i) => !isPadding[i] || !isBlank(cells[i])));
  }
  if (!found) source.note(`${source.name} has a header but no rows.`);
}

export function checkColumns(count: number, place: string): void {
  checkCount(count, LIMITS.columns, place, "columns", "Check that it is a table, with a line for each row.");
}

function chooseHeader(top: readonly TableRow[], { name, options, note }: Source): TableRow {
  const rows = top.map((row) => row.cells);
  const named = findHeader(rows, options);
  // Tables of pairs often come without a header.
  if (named === undefined && options.headings && !rows[0].every(isLikeAName)) return unnamedHeader(top);
  const index = named ?? rows.findIndex((cells) => width(cells) > 1);
  if (index > 0) note(`Took line ${top[index].line} of ${name} as its header and skipped what is above.`);
  if (index >= 0) return top[index];

  const heading = String(rows[0].find((cell) => !isBlank(cell))).trim();
  if (isLikeAName(heading) || options.textField !== undefined) return top[0];
  throw new InputError(
    `The first row of ${name}, ${quoteAll([heading])}, may be a document or a heading. ` +
      "Pass --no-header if it is a document, or else give it as --text-field.",
  );
}

function isLikeAName(cell: unknown): boolean {
  return LIKE_A_NAME.test(String(cell).trim());
}

function unnamedHeader(top: readonly TableRow[]): TableRow {
  const length = Math.max(...top.map(({ cells }) => cells.length));
  return { line: 0, cells: columnNames(Array.from({ length })) };
}

/** Joining files leaves the header of each, perhaps with its byte-order mark. */
function isRepeated(header: Cells, cells: Cells): boolean {
  const isSame = (cell: unknown, i: number) => String(cell ?? "").trim() === String(cells[i] ?? "").trim();
  return header.length > 1 && header.every(isSame);
}

/** The index of the row that names a text or title column, below any caption. */
export function findHeader(rows: readonly Cells[], options: Source["options"]): number | undefined {
  let loneName: number | undefined;
  let widest = 0;
  for (const [index, cells] of rows.slice(0, HEADER_ROWS).entries()) {
    const names = cells.map((cell) => String(cell ?? ""));
    const roles = ROLES.filter((role) => findColumn(names, role, options) !== undefined);
    const asked = names.filter((name) => options.headings && findNamed([name], options.headings)).length;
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

/** The number of cells that hold something. */
export function width(cells: Cells): number {
  return cells.filter((cell) => !isBlank(cell)).length;
}

function isBlank(cell: unknown): boolean {
  return cell === null || cell === undefined || (typeof cell === "string" && cell.trim() === "");
}

/** Gives empty and repeated headings names of their own, so that no column is lost. */
function columnNames(header: Cells): string[] {
  const names = new Set<string>();
  const copies = new Map<string, number>();
  for (const [index, cell] of header.entries()) {
    const heading = isBlank(cell) ? `column_${index + 1}` : String(cell).trim();
    let name = heading;
    while (names.has(name)) {
      copies.set(heading, (copies.get(heading) ?? 1) + 1);
      name = `${heading}_${copies.get(heading)}`;
    }
    names.add(name);
  }
  return [...names];
}
