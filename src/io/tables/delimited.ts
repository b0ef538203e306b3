import Papa from "papaparse";
import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import { message } from "../../core/messages/message.ts";
import { decodeText } from "../sources/decode.ts";
import { countOf, splitLines } from "../sources/lines.ts";
import { mapStream, peek, peekText } from "../sources/peek.ts";
import { checkCount, checkLength } from "../sources/size-checks.ts";
import type { Source } from "../sources/source.ts";
import { findHeader, HEADER_ROWS, type TableRow } from "./header.ts";
import { rowReader } from "./rows.ts";
import { isBlank, NO_RECORDS, type Records } from "./table.ts";

const DELIMITERS = [",", "\t", ";", "|"];
/** Splits nothing, so that a one-column table may have commas without quotes. */
const NO_DELIMITER = "\x1f\x1e";
/** Excel's way to state the delimiter. */
const SEP_LINE = /^"?sep=(.)"?[,;\t]*[\r\n]/i;
/** A delimiter such as "|,|" in the first line, chosen so that no text needs quotes. */
const BARRED = /^.*?(\|[^\p{L}\p{N}\s|"]\|)/u;
/** Stays around a table that was copied out of Markdown. */
const FENCE = "```";
/** How exporters make Excel keep the zeros of 007. */
const DIGITS_AS_FORMULA = /^="(\d+)"$/;
const SAMPLE_LENGTH = 1 << 16;

export const readCsv = (source: Source) => readDelimited(source, ",");
export const readTsv = (source: Source) => readDelimited(source, "\t");

async function readDelimited(source: Source, usual: string): Promise<Records> {
  const { options } = source;
  const [head, text] = await peekText(decodeText(source), SAMPLE_LENGTH);
  const delimiter = options.delimiter?.replaceAll("\\t", "\t") ?? findDelimiter(head, usual, options);
  const sample = sampleRows(head, delimiter);
  const [, ...rest] = sample[findHeader(sample, options) ?? 0] ?? [];
  // A header typed as `id, text` shows that such spaces are no part of the cells.
  const isSpaced = /^[,;]$/.test(delimiter) && rest.length > 0 && rest.every((cell) => cell.startsWith(" "));
  const padding =
    isSpaced && new RegExp(`("(?<=(?:(?:^|${delimiter}) *|")")[^"]*"?)|(?<=${delimiter}) +`, "gm");
  const wrapping = head.startsWith(FENCE) ? /^```\w*$/ : SEP_LINE.test(head) ? /^"?sep=.?"?$/i : undefined;
  const isWrapping = ({ cells }: TableRow) => wrapping?.test(cells.join(""));
  const rows = mapStream(readRows(text, delimiter, padding, source), (all) =>
    all.filter((row) => !isWrapping(row)),
  );

  const [first, batches] = await peek(rows, HEADER_ROWS, ({ length }) => length);
  const top = first.flat().slice(0, HEADER_ROWS);
  if (top.length === 0) return NO_RECORDS;
  const { columns, headings, entriesOf } = rowReader(top, source);
  return { columns, headings, isUntyped: true, entries: mapStream(batches, entriesOf) };
}

/** Gives the rows of each piece of text. A row that a piece leaves inside a quoted cell waits for the next. */
async function* readRows(
  text: AsyncIterable<string>,
  delimiter: string,
  padding: RegExp | false,
  { name, note }: Source,
) {
  let [pending, line, rows] = ["", 1, [] as TableRow[]];
  /** Whether the file has shown that its writer quotes cells. Much TSV is written without. */
  let quotes = delimiter !== "\t";

  function take(cells: string[], raw: string): void {
    checkCount(cells.length, LIMITS.columns, "columns", name, line);
    const plain = raw.includes('="') ? cells.map((cell) => cell.replace(DIGITS_AS_FORMULA, "$1")) : cells;
    if (!cells.every(isBlank)) rows.push({ line, cells: plain });
    line += countOf("\n", raw);
    pending = pending.slice(raw.length);
  }

  /** Takes rows until one has a fault, and says which. */
  function takeRows(): "open" | "stray" | undefined {
    let [start, fault] = [0, undefined as "open" | "stray" | undefined];
    const step = ({ data: [cells], errors, meta }: Papa.ParseResult<string[]>) => {
      const raw = pending.slice(0, meta.cursor - start);
      // Two stray quotes can pair up by chance. Then every line between them is as wide as a row.
      const spanned = quotes || raw.includes('""') ? [] : raw.split("\n").slice(0, -1);
      const isRow = (each: string) => cells.length > 1 && countOf("\t", each) === cells.length - 1;
      if (spanned.length > 1 && spanned.every(isRow)) fault = "stray";
      if (errors.length > 0) fault = errors.every(({ code }) => code === "MissingQuotes") ? "open" : "stray";
      if (fault) return parser.abort();
      quotes ||= spanned.length !== 1 && raw !== "";
      take(cells, raw);
      start = meta.cursor;
    };
    const parser = new Papa.Parser({ delimiter, newline: "\n", step } as Papa.ParseConfig);
    parser.parse(pending, 0, false);
    return fault;
  }

  /** A quote that opens no cell, as in `"Hello" she said`, is text. The parser would let it swallow the next rows. */
  function parse(isLast: boolean): TableRow[] {
    for (let fault = takeRows(); fault === "stray" || (fault && isLast); fault = takeRows()) {
      const raw = pending.slice(0, pending.indexOf("\n") + 1);
      if (delimiter !== "\t" && countOf('"', raw) % 2 === 1)
        throw new InputError("tables.openQuote", { name, line });
      note(message("tables.strayQuotes", { name, line }), "stray quotes");
      take(raw.slice(0, -1).split(delimiter), raw);
    }
    checkLength(pending.length, "quotedCell", name, line);
    return rows.splice(0);
  }

  for await (const lines of splitLines(text, name)) {
    if (lines.length > 0) pending += `${lines.join("\n")}\n`;
    if (padding) pending = pending.replace(padding, "$1");
    yield parse(false);
  }
  yield parse(true);
}

/** Whether text of unknown format starts like a table. Only a corpus is taken for a table of one column. */
export function looksDelimited(head: string, options: Source["options"]): boolean {
  if (SEP_LINE.test(head)) return true;
  const rows = sampleRows(head, findDelimiter(head, ",", options));
  // Prose has a space after its commas.
  const isTight = (cells: string[]) => cells.length > 1 && cells.every((cell) => !cell.startsWith(" "));
  const header = findHeader(rows, options);
  if (header === undefined) return rows.length > 2 && isTight(rows[0]) && regularity(rows) === 1;
  return rows[header].length > 1 ? header === 0 || isTight(rows[header]) : header === 0 && !!options.corpus;
}

/**
 * The header is the best evidence: sentences are full of commas and semicolons, and names are not. The parser's own
 * guess ignores it, and splits such sentences.
 */
function findDelimiter(head: string, usual: string, options: Source["options"]): string {
  const stated = SEP_LINE.exec(head) ?? BARRED.exec(head);
  if (stated) return stated[1];
  const splits = [...new Set([usual, ...DELIMITERS])].map((delimiter) => ({
    delimiter,
    rows: sampleRows(head, delimiter),
  }));
  const headers = splits.map(({ rows }) => rows[findHeader(rows, options) ?? -1]);
  if (headers.some(Boolean)) return splits.find((_, i) => headers[i]?.length > 1)?.delimiter ?? NO_DELIMITER;
  const [best] = splits.toSorted((a, b) => regularity(b.rows) - regularity(a.rows));
  // A lone heading above sentences, which have a space after their commas.
  const firstSplit = best.rows.find(({ length }) => length > 1);
  const isLone = best.rows[0]?.length === 1 && firstSplit?.slice(1).every((cell) => cell.startsWith(" "));
  if (regularity(best.rows) > 0.5 && !isLone) return best.delimiter;
  return options.header !== false && splits[0].rows[0]?.length > 1 ? usual : NO_DELIMITER;
}

/** The share of rows that have the commonest number of cells above one. */
function regularity(rows: readonly string[][]): number {
  const alike = rows.map(
    ({ length }) => rows.filter((other) => length > 1 && other.length === length).length,
  );
  return Math.max(0, ...alike) / (rows.length || 1);
}

function sampleRows(head: string, delimiter: string): string[][] {
  const sample = head.slice(0, SAMPLE_LENGTH).replace(/\r\n?/g, "\n");
  const rows = Papa.parse<string[]>(sample, { delimiter, newline: "\n", skipEmptyLines: "greedy" }).data;
  // The sample may end in the middle of a row.
  if (head.length >= SAMPLE_LENGTH && rows.length > 1) rows.pop();
  return rows.slice(0, HEADER_ROWS);
}
