import { InputError } from "../../core/errors.ts";
import { findColumn, ROLES } from "../field-names.ts";
import type { ReadOptions } from "../options.ts";
import { peek } from "../peek.ts";
import type { Fields, Source } from "../source.ts";

export type Cells = readonly unknown[];

export interface TableRow {
  /** The line of the file, or the row of the sheet, where it starts. */
  readonly line: number;
  readonly cells: Cells;
}

/** How far down a header is looked for. */
export const HEADER_ROWS = 20;

/** Turns the non-empty rows of a CSV file or a sheet into records, by the names in its header. */
export async function* tableRecords(stream: AsyncIterable<TableRow>, source: Source): AsyncGenerator<Fields> {
  const [top, rows] = await peek(stream, HEADER_ROWS);
  if (top.length === 0) return;
  const topCells = top.map((row) => row.cells);
  const index = findHeader(topCells, source.options) ?? topCells.findIndex((cells) => width(cells) > 1);
  const header = top[Math.max(index, 0)];
  if (index > 0)
    source.note(`Took line ${header.line} of ${source.name} as its header and skipped what is above.`);

  const names = columnNames(header.cells);
  for await (const { line, cells } of rows) {
    if (line <= header.line) continue;
    if (cells.length > names.length && width(cells.slice(names.length)) > 0) {
      throw new InputError(
        `Line ${line} of ${source.name} has ${cells.length} cells, but its header has ${names.length}. ` +
          "Put quotes around any text that contains the delimiter, or name the delimiter with --delimiter.",
      );
    }
    // Spreadsheets pad tables with columns that have neither a name nor a value.
    const entries = names.map((name, i) => [name, cells[i] ?? ""] as const);
    yield Object.fromEntries(entries.filter((_, i) => !isBlank(header.cells[i]) || !isBlank(cells[i])));
  }
}

/** The index of the row that names a text or title column, below any caption. */
export function findHeader(rows: readonly Cells[], options: ReadOptions): number | undefined {
  let loneName: number | undefined;
  let widest = 0;
  for (const [index, cells] of rows.slice(0, HEADER_ROWS).entries()) {
    const names = cells.map((cell) => String(cell ?? ""));
    const roles = ROLES.filter((role) => findColumn(names, role, options) !== undefined);
    if (roles.includes("text") || roles.includes("title")) {
      // A cell of data may say "comment" too, but its row is no wider than the header above it.
      if (width(cells) > 1 && (width(cells) > widest || roles.length > 1)) return index;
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
  for (const [index, cell] of header.entries()) {
    const heading = isBlank(cell) ? `column_${index + 1}` : String(cell).trim();
    let name = heading;
    for (let copy = 2; names.has(name); copy++) name = `${heading}_${copy}`;
    names.add(name);
  }
  return [...names];
}
