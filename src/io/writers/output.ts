import { InputError } from "../../core/errors.ts";
import { csvText } from "./csv.ts";
import { type Chunks, isStdout, writeChunks } from "./destination.ts";
import type { Row } from "./grid.ts";
import { xlsxFile } from "./xlsx.ts";

export { checkOutput } from "./check-output.ts";
export type { Row } from "./grid.ts";
export { checkSheetSize } from "./xlsx.ts";
export type RowFormat = "jsonl" | "csv" | "xlsx";

/** Writes rows to the file `out`, which appears whole or not at all, or else to standard output. */
export async function writeRows(
  rows: Chunks<Row>,
  format: RowFormat,
  out?: string,
  { onNote }: { onNote?: (message: string) => void } = {},
): Promise<void> {
  if (format !== "xlsx") return writeText(format === "csv" ? csvText(rows) : jsonLines(rows), out);
  if (isTerminal(out)) throw new InputError("A terminal cannot show an xlsx file. Name a file with --out.");
  return writeChunks([await xlsxFile(rows, onNote)], out);
}

/** Writes text to the same destinations as `writeRows`. */
export function writeText(chunks: Chunks<string>, out?: string): Promise<void> {
  return writeChunks(isTerminal(out) ? withoutEscapes(chunks) : chunks, out);
}

function isTerminal(out: string | undefined): boolean {
  return isStdout(out) && process.stdout.isTTY;
}

async function* jsonLines(rows: Chunks<Row>): AsyncGenerator<string> {
  for await (const row of rows) yield `${JSON.stringify(row)}\n`;
}

/** Control characters in a document must not drive the user's terminal. */
async function* withoutEscapes(lines: Chunks<string>): AsyncGenerator<string> {
  for await (const line of lines) yield line.replace(/(?![\t\n]|\r\n)\p{Cc}/gu, "\ufffd");
}
