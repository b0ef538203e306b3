import { notify } from "../../core/run.ts";
import { csvLine, csvLines, isFormula } from "./csv-lines.ts";
import type { Chunks } from "./destination.ts";
import { Columns, type Layout, type Row } from "./grid.ts";
import { spool } from "./spool.ts";

const BLOCK_LENGTH = 1 << 18;

/** The last row may add a column, so the lines wait in a spool until the header is known. */
export async function* csvText(rows: Chunks<Row>, layout: Layout): AsyncGenerator<string> {
  const columns = new Columns(layout);
  const guarded = { count: 0, example: "" };
  const widths: number[] = [];

  /** Runs of lines with one number of cells, which goes into `widths`. */
  async function* blocks(): AsyncGenerator<Buffer> {
    let block = "";
    for await (const row of rows) {
      const cells = columns.cellsOf(row);
      for (const cell of cells) if (isFormula(cell) && ++guarded.count === 1) guarded.example = String(cell);
      if (block !== "" && (block.length > BLOCK_LENGTH || cells.length !== widths.at(-1))) {
        yield Buffer.from(block);
        block = "";
      }
      if (block === "") widths.push(cells.length);
      block += csvLine(cells);
    }
    if (block !== "") yield Buffer.from(block);
  }

  let index = 0;
  for await (const block of spool(blocks())) {
    if (index === 0) yield* csvLines({ columns: columns.headings, rows: [] });
    yield withEmptyCells(block.toString(), columns.names.length - Math.max(1, widths[index++]));
  }
  if (guarded.count > 0) notify(layout, "files.guardedCells", guarded);
}

function withEmptyCells(lines: string, count: number): string {
  if (count <= 0) return lines;
  const ending = `${",".repeat(count)}\r\n`;
  return lines.replace(/("[^"]*")|\r\n/g, (_, quoted?: string) => quoted ?? ending);
}
