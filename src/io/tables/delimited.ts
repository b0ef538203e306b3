import Papa from "papaparse";
import { decodeText } from "../sources/decode.ts";
import { splitLines } from "../sources/lines.ts";
import { peekText } from "../sources/peek.ts";
import type { Fields, Source } from "../sources/source.ts";
import { type ParseCells, RowJoiner } from "./row-joiner.ts";
import { findHeader, HEADER_ROWS, type TableRow, tableRecords, width } from "./table.ts";

const DELIMITERS = [",", "\t", ";", "|"];
/** Splits nothing, so that a one-column table may have commas without quotes. */
const NO_DELIMITER = "\x1f\x1e";
/** Excel's way to state the delimiter. */
const SEP_LINE = /^"?sep=(.)"?[,;\t]*$/i;
/** A delimiter such as "|,|", chosen so that no text needs quotes. */
const BARRED = /\|[^\p{L}\p{N}\s|"]\|/u;
/** Stays around a table that was copied out of Markdown. */
const FENCE = "```";
/** How exporters make Excel keep the zeros of 007. */
const DIGITS_AS_FORMULA = /^="(\d+)"$/;
const SAMPLE_LENGTH = 1 << 16;

export const readCsv = (source: Source) => readDelimited(source, ",");
export const readTsv = (source: Source) => readDelimited(source, "\t");

async function* readDelimited(source: Source, usual: string): AsyncGenerator<Fields> {
  const [head, text] = await peekText(decodeText(source), SAMPLE_LENGTH);
  const delimiter =
    source.options.delimiter?.replaceAll("\\t", "\t") ??
    findDelimiter(head, usual, source.options) ??
    NO_DELIMITER;
  const parse = isSpaced(head, delimiter, source.options)
    ? spacedCellParser(delimiter)
    : cellParser(delimiter);
  yield* tableRecords(readRows(text, new RowJoiner(parse, delimiter, source), source.name), source);
}

async function* readRows(
  text: AsyncIterable<string>,
  joiner: RowJoiner,
  name: string,
): AsyncGenerator<TableRow> {
  const isFilled = (row: TableRow) => width(row.cells) > 0;
  let number = 0;
  let isFenced = false;
  for await (const lines of splitLines(text, name)) {
    for (const line of lines) {
      if (++number === 1) isFenced = line.startsWith(FENCE);
      if (number === 1 ? isFenced || SEP_LINE.test(line) : isFenced && line === FENCE && !joiner.isInCell)
        continue;
      for (const row of joiner.add(line, number)) if (isFilled(row)) yield row;
    }
  }
  yield* joiner.finish().filter(isFilled);
}

/** Whether text of unknown format starts like a table. Only a corpus is taken for a table of one column. */
export function looksDelimited(head: string, options: Source["options"], corpus: boolean): boolean {
  if (SEP_LINE.test(firstLineOf(head))) return true;
  // Prose has a space after its commas.
  const isTight = (cells: string[]) => cells.length > 1 && cells.every((cell) => !cell.startsWith(" "));
  return splitEachWay(head, DELIMITERS).some(({ rows }) => {
    const header = findHeader(rows, options);
    if (header === undefined) return rows.length > 2 && isTight(rows[0]) && regularity(rows) === 1;
    return rows[header].length > 1 ? header === 0 || isTight(rows[header]) : corpus && header === 0;
  });
}

/** The header is the best evidence: sentences are full of commas and semicolons, and names are not. */
function findDelimiter(head: string, usual: string, options: Source["options"]): string | undefined {
  const firstLine = firstLineOf(head);
  const stated = SEP_LINE.exec(firstLine)?.[1] ?? BARRED.exec(firstLine)?.[0];
  if (stated !== undefined) return stated;

  const splits = splitEachWay(head, [...new Set([usual, ...DELIMITERS])]);
  const headers = splits.map(({ rows }) => rows[findHeader(rows, options) ?? -1]);
  if (headers.some(Boolean)) return splits.find((_, i) => headers[i]?.length > 1)?.delimiter;

  const [best] = splits.toSorted((a, b) => regularity(b.rows) - regularity(a.rows));
  if (regularity(best.rows) > 0.5) return best.delimiter;
  return options.header !== false && firstLine.includes(usual) ? usual : undefined;
}

function firstLineOf(text: string): string {
  return text.split(/[\r\n]/, 1)[0];
}

/** The share of rows that have the commonest number of cells above one. */
function regularity(rows: readonly string[][]): number {
  const alike = rows.map(
    (row) => rows.filter((other) => row.length > 1 && other.length === row.length).length,
  );
  return Math.max(0, ...alike) / Math.max(1, rows.length);
}

function splitEachWay(head: string, delimiters: readonly string[]) {
  const sample = head.slice(0, SAMPLE_LENGTH).replace(/\r\n?/g, "\n");
  return delimiters.map((delimiter) => {
    const { data } = cellParser(delimiter)(sample);
    // The sample may end in the middle of a row.
    if (head.length >= SAMPLE_LENGTH && data.length > 1) data.pop();
    return { delimiter, rows: data.filter((cells) => width(cells) > 0).slice(0, HEADER_ROWS) };
  });
}

/** Whether the header is typed as `id, text`, which shows that such spaces are no part of the cells. */
function isSpaced(head: string, delimiter: string, options: Source["options"]): boolean {
  if (delimiter !== "," && delimiter !== ";") return false;
  const [{ rows }] = splitEachWay(head, [delimiter]);
  const [, ...rest] = rows[findHeader(rows, options) ?? 0] ?? [];
  return rest.length > 0 && rest.every((cell) => cell.startsWith(" "));
}

function spacedCellParser(delimiter: string): ParseCells {
  const parse = cellParser(delimiter);
  // A quote counts at the start of a cell, or doubled.
  const quoted = `"(?<=(?:(?:^|${delimiter}) *|")")[^"]*"?`;
  const padding = new RegExp(`(${quoted})|(?<=${delimiter}) +`, "g");
  return (text) => parse(text.replace(padding, "$1"));
}

function cellParser(delimiter: string): ParseCells {
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  return (text) => {
    const parsed: ReturnType<ParseCells> = parser.parse(text, 0, false);
    if (!text.includes('="')) return parsed;
    const data = parsed.data.map((cells) => cells.map((cell) => cell.replace(DIGITS_AS_FORMULA, "$1")));
    return { ...parsed, data };
  };
}
