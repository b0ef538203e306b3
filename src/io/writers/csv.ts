import { csvLine, csvLines } from "./csv-lines.ts";
import type { Chunks } from "./destination.ts";
import { Columns, type Row } from "./grid.ts";
import { spool } from "./spool.ts";

const BLOCK_LENGTH = 1 << 18;

/** The last row may add a column, so the lines wait in a spool until the header is known. */
export async function* csvText(rows: Chunks<Row>): AsyncGenerator<string> {
  const columns = new Columns();
  const widths: number[] = [];

  /** Runs of lines with one number of cells, which goes into `widths`. */
  async function* blocks(): AsyncGenerator<Buffer> {
    let block = "";
    for await (const row of rows) {
      const cells = columns.cellsOf(row);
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
    if (index === 0) yield* csvLines({ columns: columns.names, rows: [] });
    yield withEmptyCells(block.toString(), columns.count - Math.max(1, widths[index++]));
  }
}

function withEmptyCells(lines: string, count: number): string {
  if (count <= 0) return lines;
  const ending = `${",".repeat(count)}\r\n`;
  return lines.replace(/("[^"]*")|\r\n/g, (_, quoted?: string) => quoted ?? ending);
}
