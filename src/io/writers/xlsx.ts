import { sum } from "../../core/arrays.ts";
import { LIMITS } from "../../core/limits.ts";
import { quoteAll } from "../messages.ts";
import { checkCount } from "../sources/size-checks.ts";
import type { Cell, Grid } from "./csv-lines.ts";
import type { Chunks } from "./destination.ts";
import { Columns, type Row } from "./grid.ts";

const CELL_LENGTH = 32_767;
/** What XML cannot hold or would alter, and an underscore that would be taken for the start of an escape. */
const NEEDS_ESCAPE = /(?![\t\n])[\p{Cc}\p{Cs}\ufdd0-\ufdef\ufffd-\uffff]|_(?=x[\da-fA-F]{4})/gu;

export async function xlsxFile(stream: Chunks<Row>, onNote?: (message: string) => void): Promise<Buffer> {
  const { columns, rows } = spillLongCells(await gatherGrid(stream), onNote);
  const { default: writeWorkbook } = await import("write-excel-file/node");
  const sheet = [columns, ...rows].map((cells) => cells.map(escapeCell));
  return writeWorkbook(sheet, { stickyRowsCount: 1 }).toBuffer();
}

/** Refuses a table that is too large for a sheet. A job that knows its size can ask before it starts. */
export function checkSheetSize(rows: number, columns = 1, characters = 0): void {
  const check = (count: number, most: number, unit: string) =>
    checkCount(count, most, "The result", `${unit}, too many for xlsx`, "Use --format csv or jsonl.");
  check(rows, LIMITS.sheetRows, "rows");
  check(columns, LIMITS.columns, "columns");
  check(rows * columns, LIMITS.sheetCells, "cells");
  check(characters, LIMITS.sheetLength, "characters");
}

async function gatherGrid(stream: Chunks<Row>): Promise<Grid> {
  const columns = new Columns();
  const rows: Cell[][] = [];
  let characters = 0;
  for await (const row of stream) {
    const cells = columns.cellsOf(row);
    for (const cell of cells) if (typeof cell === "string") characters += cell.length;
    checkSheetSize(rows.push(cells), columns.count, characters);
  }
  return { columns: columns.names, rows };
}

/** Text too long for one cell continues in added columns beside it, so nothing is lost. */
function spillLongCells({ columns, rows }: Grid, onNote?: (message: string) => void): Grid {
  const spans = columns.map((_, i) => rows.reduce((most, row) => Math.max(most, cut(row[i]).length), 1));
  const spilled = columns.filter((_, i) => spans[i] > 1);
  if (spilled.length === 0) return { columns, rows };

  checkSheetSize(rows.length, sum(spans));
  onNote?.(`An Excel cell holds 32,767 characters, so ${quoteAll(spilled)} continues in added columns.`);
  const spread = <T>(column: number, piece: (n: number) => T) =>
    Array.from({ length: spans[column] }, (_, n) => piece(n));
  return {
    columns: columns.flatMap((name, i) => spread(i, (n) => (n === 0 ? name : `${name} (${n + 1})`))),
    rows: rows.map((row) => row.map(cut).flatMap((pieces, i) => spread(i, (n) => pieces[n] ?? null))),
  };
}

function cut(cell: Cell): Cell[] {
  if (typeof cell !== "string") return [cell];
  const pieces: string[] = [];
  for (let start = 0, end = 0; start < cell.length; start = end) {
    end = start + CELL_LENGTH;
    if ((cell.codePointAt(end - 1) ?? 0) > 0xffff) end--;
    pieces.push(cell.slice(start, end));
  }
  return pieces;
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
