import { InputError } from "../../core/errors.ts";
import { quoteAll } from "../messages.ts";
import type { Cell, Grid } from "./grid.ts";

const EXCEL = { rows: 1_048_576, columns: 16_384, cellLength: 32_767 };
/** What XML cannot hold or would alter, and an underscore that would be taken for the start of an escape. */
const NEEDS_ESCAPE = /(?![\t\n])[\p{Cc}\p{Cs}\ufdd0-\ufdef\ufffd-\uffff]|_(?=x[\da-fA-F]{4})/gu;

export async function xlsxFile(grid: Grid, onNote?: (message: string) => void): Promise<Buffer> {
  const { columns, rows } = spillLongCells(grid, onNote);
  if (rows.length >= EXCEL.rows || columns.length > EXCEL.columns) {
    throw new InputError(
      `${rows.length} rows of ${columns.length} columns do not fit an Excel sheet. Use --format csv or jsonl.`,
    );
  }
  const { default: writeWorkbook } = await import("write-excel-file/node");
  const sheet = [columns, ...rows].map((cells) => cells.map(escapeCell));
  return writeWorkbook(sheet, { stickyRowsCount: 1 }).toBuffer();
}

/** Text too long for one cell continues in added columns beside it, so nothing is lost. */
function spillLongCells({ columns, rows }: Grid, onNote?: (message: string) => void): Grid {
  const pieces = rows.map((cells) => cells.map(cut));
  const spans = columns.map((_, i) => pieces.reduce((most, row) => Math.max(most, row[i].length), 1));
  const spilled = columns.filter((_, i) => spans[i] > 1);
  if (spilled.length === 0) return { columns, rows };

  onNote?.(`An Excel cell holds 32,767 characters, so ${quoteAll(spilled)} continues in added columns.`);
  const spread = <T>(column: number, piece: (n: number) => T) =>
    Array.from({ length: spans[column] }, (_, n) => piece(n));
  return {
    columns: columns.flatMap((name, i) => spread(i, (n) => (n === 0 ? name : `${name} (${n + 1})`))),
    rows: pieces.map((row) => row.flatMap((cell, i) => spread(i, (n) => cell[n] ?? null))),
  };
}

function cut(cell: Cell): Cell[] {
  if (typeof cell !== "string" || cell.length <= EXCEL.cellLength) return [cell];
  const splitsPair = (cell.codePointAt(EXCEL.cellLength - 1) ?? 0) > 0xffff;
  const end = EXCEL.cellLength - (splitsPair ? 1 : 0);
  return [cell.slice(0, end), ...cut(cell.slice(end))];
}

function escapeCell(cell: Cell): Cell {
  if (typeof cell !== "string") return cell;
  // The library indexes strings in a plain object, where a word such as "constructor" would corrupt the file.
  return cell.replace(cell in Object.prototype ? /^./ : NEEDS_ESCAPE, escapeUnit);
}

/** Excel's own notation, `_x001B_`, for a character that the library would drop. */
function escapeUnit(unit: string): string {
  return `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
}
