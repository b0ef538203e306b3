import { InputError } from "../core/errors.ts";
import { csvLines } from "./writers/csv.ts";
import { type Chunks, isStdout, writeChunks } from "./writers/destination.ts";
import { type Row, toGrid } from "./writers/grid.ts";
import { xlsxFile } from "./writers/xlsx.ts";

export { checkOutput } from "./writers/check-output.ts";
export type { Row } from "./writers/grid.ts";
export type RowFormat = "jsonl" | "csv" | "xlsx";

/** Writes rows to the file `out`, which appears whole or not at all, or else to standard output. */
export async function writeRows(
  rows: Chunks<Row>,
  format: RowFormat,
  out?: string,
  { onNote }: { onNote?: (message: string) => void } = {},
): Promise<void> {
  const toTerminal = isStdout(out) && process.stdout.isTTY;
  if (format === "xlsx") {
    if (toTerminal) throw new InputError("A terminal cannot show an xlsx file. Name a file with --out.");
    return writeChunks([await xlsxFile(await toGrid(rows), onNote)], out);
  }
  const lines = format === "csv" ? csvLines(await toGrid(rows)) : jsonLines(rows);
  return writeChunks(toTerminal ? withoutEscapes(lines) : lines, out);
}

/** Writes text as it is, to the same destinations as `writeRows`. */
export function writeText(chunks: Chunks<string>, out?: string): Promise<void> {
  return writeChunks(chunks, out);
}

async function* jsonLines(rows: Chunks<Row>): AsyncGenerator<string> {
  for await (const row of rows) yield `${JSON.stringify(row)}\n`;
}

/** Control characters in a document must not drive the user's terminal. */
async function* withoutEscapes(lines: Chunks<string>): AsyncGenerator<string> {
  for await (const line of lines) yield line.replace(/(?![\t\n]|\r\n)\p{Cc}/gu, "\ufffd");
}
