import type { Chunks } from "./destination.ts";
import { type Cell, Columns, type Row } from "./grid.ts";
import { spool } from "./spool.ts";

/** Without it, Excel reads UTF-8 in the system's code page and garbles Chinese. */
const BYTE_ORDER_MARK = "\ufeff";
/** East Asian editions of Excel take the full-width signs too. */
const FORMULA = /^[=+\-@＝＋－＠\t\r\n]/;
/** Columns carried over from a CSV file hold their numbers as strings. */
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i;
const BLOCK_LENGTH = 1 << 18;

/** The last row may add a column, so the lines wait in a spool until the header is known. */
export async function* csvText(rows: Chunks<Row>): AsyncGenerator<string> {
  const columns = new Columns();
  const widths: number[] = [];

  /** Runs of lines with one number of cells, which goes into `widths`. */
  async function* blocks(): AsyncGenerator<string> {
    let block = "";
    for await (const row of rows) {
      const cells = columns.cellsOf(row);
      if (block !== "" && (block.length > BLOCK_LENGTH || cells.length !== widths.at(-1))) {
        yield block;
        block = "";
      }
      if (block === "") widths.push(cells.length);
      block += csvLine(cells);
    }
    if (block !== "") yield block;
  }

  let index = 0;
  for await (const block of spool(blocks())) {
    if (index === 0) yield BYTE_ORDER_MARK + csvLine(columns.names);
    yield withEmptyCells(block, columns.count - Math.max(1, widths[index++]));
  }
}

function withEmptyCells(lines: string, count: number): string {
  if (count <= 0) return lines;
  const ending = `${",".repeat(count)}\r\n`;
  return lines.replace(/("[^"]*")|\r\n/g, (_, quoted?: string) => quoted ?? ending);
}

function csvLine(cells: readonly Cell[]): string {
  // Readers skip an empty line, so a lone empty cell is quoted.
  return `${cells.map(csvCell).join(",") || '""'}\r\n`;
}

function csvCell(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = FORMULA.test(cell) && !NEGATIVE_NUMBER.test(cell) ? `'${cell}` : cell;
  // Semicolons and tabs too: where Excel splits on them, what follows could start a formula.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
