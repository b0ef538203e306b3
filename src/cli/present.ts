import { extname } from "node:path";
import { z } from "zod";
import { OptionError } from "../core/options.ts";
import type { InputDocument, ReadContext } from "../io/documents.ts";
import { type Row, writeRows, writeText } from "../io/output.ts";

const format = z.enum(["table", "json", "jsonl", "csv", "xlsx"]);

export const outputFlags = z.strictObject({
  out: z
    .string()
    .min(1)
    .optional()
    .meta({ title: "file", description: "write here, not to standard output" }),
  format: format
    .optional()
    .describe("by default from --out's extension; a table on a terminal, JSON in a pipe"),
});

export interface Output {
  readonly out?: string;
  readonly format: z.output<typeof format>;
}

type Stream<T> = Iterable<T> | AsyncIterable<T>;

/** A job's result, ready for any format. */
export interface Presentation {
  /** What JSON output holds besides the documents. */
  readonly overview?: Row;
  /** Each document with what was found for it: `data` for programs, `cells` for spreadsheets. */
  readonly results: Stream<{ document: InputDocument; data: Row; cells: Row }>;
  readonly forReading: () => Stream<string>;
}

const EXTENSIONS: Readonly<Record<string, string>> = { txt: "table", ndjson: "jsonl" };

export function chooseOutput({ out, format: named }: z.output<typeof outputFlags>): Output {
  if (named) return { out, format: named };
  if (!out || out === "-") return { format: process.stdout.isTTY ? "table" : "json" };
  const extension = extname(out).slice(1).toLowerCase() || "json";
  const implied = format.safeParse(EXTENSIONS[extension] ?? extension);
  if (implied.success) return { out, format: implied.data };
  throw new OptionError(
    "out",
    `has an extension that names no format. Use one of ${format.options.join(", ")} with --format.`,
  );
}

export function present(
  presentation: Presentation,
  { out, format }: Output,
  context: ReadContext,
): Promise<void> {
  if (format === "table") return writeText(presentation.forReading(), out);
  const rows = rowsOf(presentation, format, context);
  return format === "json"
    ? writeText(jsonObject(presentation.overview, rows), out)
    : writeRows(rows, format, out, context);
}

/** A row a document: its id, its own columns, then the results. JSON leaves the text out, to stay small. */
async function* rowsOf(
  { results }: Presentation,
  format: Output["format"],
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

async function* jsonObject(overview: Row = {}, rows: AsyncIterable<Row>): AsyncGenerator<string> {
  // Nothing is written before the first row, so that bad input leaves no half-open object.
  const opening = JSON.stringify({ ...overview, documents: [] }).slice(0, -2);
  let lead = opening;
  for await (const row of rows) {
    yield `${lead}\n${JSON.stringify(row)}`;
    lead = ",";
  }
  yield `${lead === opening ? opening : ""}\n]}\n`;
}
