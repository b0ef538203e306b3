import { decodeText } from "../decode.ts";
import { splitLines } from "../lines.ts";
import type { ReadOptions } from "../options.ts";
import { peekText } from "../peek.ts";
import type { Fields, Source } from "../source.ts";
import { type ParseCells, RowJoiner } from "./row-joiner.ts";
import { findHeader, HEADER_ROWS, type TableRow, tableRecords, width } from "./table.ts";

const DELIMITERS = [",", "\t", ";", "|"];
/** Splits nothing, so that a one-column table may have commas without quotes. */
const NO_DELIMITER = "\x1f\x1e";
/** Excel's way to state the delimiter. */
const SEP_LINE = /^"?sep=(.)"?[,;\t]*$/i;
const SAMPLE_LENGTH = 1 << 16;

export const readCsv = (source: Source) => readDelimited(source, ",");
export const readTsv = (source: Source) => readDelimited(source, "\t");

async function* readDelimited(source: Source, usual: string): AsyncGenerator<Fields> {
  const [head, text] = await peekText(decodeText(source), SAMPLE_LENGTH);
  const delimiter =
    source.options.delimiter?.replaceAll("\\t", "\t") ??
    (await findDelimiter(head, usual, source.options)) ??
    NO_DELIMITER;
  yield* tableRecords(readRows(text, delimiter, source), source);
}

async function* readRows(
  text: AsyncIterable<string>,
  delimiter: string,
  source: Source,
): AsyncGenerator<TableRow> {
  const joiner = new RowJoiner(await cellParser(delimiter), delimiter, source);
  const isFilled = (row: TableRow) => width(row.cells) > 0;
  let number = 0;
  for await (const lines of splitLines(text, source.name)) {
    for (const line of lines) {
      if (++number === 1 && SEP_LINE.test(line)) continue;
      for (const row of joiner.add(line, number)) if (isFilled(row)) yield row;
    }
  }
  yield* joiner.finish().filter(isFilled);
}

/** Whether text of unknown format starts like a table. Only a corpus is taken for a table of one column. */
export async function looksDelimited(head: string, options: ReadOptions, corpus: boolean): Promise<boolean> {
  if (SEP_LINE.test(firstLineOf(head))) return true;
  // Prose has a space after its commas.
  const isTight = (cells: string[]) => cells.length > 1 && cells.every((cell) => !cell.startsWith(" "));
  return (await splitEachWay(head, DELIMITERS)).some(({ rows }) => {
    const header = findHeader(rows, options);
    if (header === undefined) return rows.length > 2 && isTight(rows[0]) && regularity(rows) === 1;
    return rows[header].length > 1 ? header === 0 || isTight(rows[header]) : corpus && header === 0;
  });
}

/** The header is the best evidence: sentences are full of commas and semicolons, and names are not. */
async function findDelimiter(head: string, usual: string, options: ReadOptions): Promise<string | undefined> {
  const firstLine = firstLineOf(head);
  const stated = SEP_LINE.exec(firstLine)?.[1];
  if (stated !== undefined) return stated;

  const splits = await splitEachWay(head, [...new Set([usual, ...DELIMITERS])]);
  const headers = splits.map(({ rows }) => rows[findHeader(rows, options) ?? -1]);
  if (headers.some(Boolean)) return splits.find((_, i) => headers[i]?.length > 1)?.delimiter;

  const [best] = splits.toSorted((a, b) => regularity(b.rows) - regularity(a.rows));
  if (regularity(best.rows) > 0.5) return best.delimiter;
  return firstLine.includes(usual) ? usual : undefined;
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

async function splitEachWay(head: string, delimiters: readonly string[]) {
  const sample = head.slice(0, SAMPLE_LENGTH).replace(/\r\n?/g, "\n");
  return Promise.all(
    delimiters.map(async (delimiter) => {
      const { data } = (await cellParser(delimiter))(sample);
      // The sample may end in the middle of a row.
      if (head.length >= SAMPLE_LENGTH && data.length > 1) data.pop();
      return { delimiter, rows: data.filter((cells) => width(cells) > 0).slice(0, HEADER_ROWS) };
    }),
  );
}

async function cellParser(delimiter: string): Promise<ParseCells> {
  const { default: Papa } = await import("papaparse");
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  return (text) => parser.parse(text, 0, false);
}
