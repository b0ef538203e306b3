import { InputError } from "../../core/errors.ts";
import { csvText } from "./csv.ts";
import { type Chunks, isStdout, writeChunks } from "./destination.ts";
import type { Layout, Row } from "./grid.ts";

export { checkOutput } from "./check-output.ts";
export { checkSheetSize, type Row } from "./grid.ts";
export type RowFormat = "jsonl" | "csv" | "xlsx";

/** Writes rows to the file `out`, which appears whole or not at all, or else to standard output. */
export async function writeRows(
  rows: Chunks<Row>,
  format: RowFormat,
  out?: string,
  layout: Layout = {},
): Promise<void> {
  if (format !== "xlsx") return writeText((format === "csv" ? csvText : jsonLines)(rows, layout), out);
  if (isTerminal(out)) throw new InputError("files.xlsxOnTerminal");
  return writeChunks([await (await import("./xlsx.ts")).xlsxFile(rows, layout)], out);
}

/** Writes text to the same destinations as `writeRows`. */
export function writeText(chunks: Chunks<string>, out?: string): Promise<void> {
  return writeChunks(isTerminal(out) ? withoutEscapes(chunks) : chunks, out);
}

function isTerminal(out: string | undefined): boolean {
  return isStdout(out) && process.stdout.isTTY;
}

async function* jsonLines(rows: Chunks<Row>, { columns = [] }: Layout): AsyncGenerator<string> {
  // An object moves keys such as "2024" to the front, but a proxy may list them in any order.
  const ownKeys = (row: Row) => [...new Set([...columns, ...Object.keys(row)])];
  const isMoved = columns.some((column) => /^\d+$/.test(column));
  for await (const row of rows) yield `${JSON.stringify(isMoved ? new Proxy(row, { ownKeys }) : row)}\n`;
}

/** Control characters in a document must not drive the user's terminal. */
async function* withoutEscapes(lines: Chunks<string>): AsyncGenerator<string> {
  for await (const line of lines) yield line.replace(/(?![\t\n]|\r\n)\p{Cc}/gu, "\ufffd");
}
