import { z } from "zod";
import { runOptions } from "../core/options.ts";
import type { NoteListener } from "../core/run.ts";
import type { Table } from "./tables/table.ts";

export const FORMAT_NAMES = [
  "text",
  "csv",
  "tsv",
  "json",
  "jsonl",
  "xlsx",
  "parquet",
  "markdown",
  "html",
  "docx",
  "pdf",
] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

const name = z.string().min(1).optional();

export const readOptions = z.strictObject({
  textField: name.describe("column that holds the text"),
  titleField: name.describe("column that holds the title"),
  idField: name.describe("column that identifies a document"),
  dateField: name.describe("column that holds the date"),
  title: z.boolean().default(true).describe("do not read titles"),
  header: z.boolean().default(true).describe("a table has no header: call its columns column_1, column_2…"),
  lines: z
    .boolean()
    .default(false)
    .describe("take each line of a text file, or paragraph of a formatted one, as a document"),
  encoding: name.describe("encoding of files that are text, such as utf-8, gbk or big5"),
  sheet: name.describe("name or number of the sheet to read from a workbook"),
  inputFormat: z.enum(FORMAT_NAMES).optional().describe("format of the input, whatever its extension"),
  delimiter: name.describe("what separates the cells of a CSV file"),
});

export type ReadOptions = z.input<typeof readOptions>;

export const readOptionsWithContext = readOptions.extend({
  signal: runOptions.signal,
  onNote: runOptions.onNote,
  onTable: z.instanceof(Function).optional(),
  headings: z.array(z.string()).readonly().optional(),
  corpus: z.boolean().optional(),
});

export interface ReadContext {
  signal?: AbortSignal;
  /** Hears of each choice made on the user's behalf, such as a skipped file or a guessed encoding. */
  onNote?: NoteListener;
  /** Hears of each table of documents before its first row. Writers need both to give the user's cells back as they came. */
  onTable?: (table: Table, workbook?: Uint8Array) => void;
  /** The job needs many documents: a lone text gives its lines, or a formatted one its paragraphs, with a note. */
  corpus?: boolean;
  /** Further names that mark a header. With these, a table needs no text column. */
  headings?: readonly string[];
}
