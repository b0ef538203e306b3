import type { InputDocument, ReadContext } from "../documents.ts";
import type { Chunks } from "./destination.ts";
import { type Row, type RowFormat, writeRows, writeText } from "./output.ts";

export type ResultFormat = RowFormat | "json";

export interface Results {
  /** What JSON output holds besides the documents. */
  readonly overview?: Row;
  /** Each document with what was found for it: `data` for programs, `cells` for spreadsheets. */
  readonly results: Chunks<{ document: InputDocument; data: Row; cells: Row }>;
}

/** Writes the user's rows with what was found for each. */
export function writeResults(
  results: Results,
  format: ResultFormat,
  out?: string,
  context: ReadContext = {},
): Promise<void> {
  const rows = rowsOf(results, format, context);
  return format === "json"
    ? writeText(jsonObject("documents", rows, results.overview), out)
    : writeRows(rows, format, out, context);
}

/** A row a document: its id, its own columns, then the results. JSON leaves the text out, to stay small. */
async function* rowsOf(
  { results }: Results,
  format: ResultFormat,
  context: ReadContext,
): AsyncGenerator<Row> {
  const renamed = new Set<string>();
  for await (const { document, data, cells } of results) {
    context.signal?.throwIfAborted();
    const found = format === "json" || format === "jsonl" ? data : cells;
    const { id, fields } = document;
    const carried = Object.entries(fields).flatMap(([name, value]) => {
      if (format === "json" && name === document.textField) return [];
      const clashes = Object.hasOwn(found, name) || (name === "id" && value !== id);
      if (!clashes) return [[name, value]];
      let free = `input_${name}`;
      while (Object.hasOwn(fields, free)) free = `input_${free}`;
      if (!renamed.has(name)) context.onNote?.(`The input's "${name}" column is written as "${free}".`);
      renamed.add(name);
      return [[free, value]];
    });
    yield { id, ...Object.fromEntries(carried), ...found };
  }
}

/** One JSON object that lists the rows under a name, a line each. */
export async function* jsonObject(
  name: string,
  rows: AsyncIterable<Row>,
  overview: Row = {},
): AsyncGenerator<string> {
  // Nothing is written before the first row, so that bad input leaves no half-open object.
  const opening = JSON.stringify({ ...overview, [name]: [] }).slice(0, -2);
  let lead = opening;
  for await (const row of rows) {
    yield `${lead}\n${JSON.stringify(row)}`;
    lead = ",";
  }
  yield `${lead === opening ? opening : ""}\n]}\n`;
}
