import { InputError } from "../../core/errors.ts";
import { checkDocumentLength } from "../sources/size-checks.ts";
import type { Source } from "../sources/source.ts";
import { checkColumns, type TableRow } from "./table.ts";

export type ParseCells = (text: string) => { data: string[][]; errors: { code: string }[] };

const REMEDY = "Close the quote, and double any quote inside a quoted cell.";

/**
 * Joins lines into rows, since a quoted cell may span several. A quote that proves not to open a cell, as in
 * `"Hello" she said`, is kept as text: a parser left to itself would swallow the rows that follow it.
 */
export class RowJoiner {
  readonly #parse: ParseCells;
  readonly #delimiter: string;
  readonly #source: Source;
  /** The lines of the unfinished row, the number of the first, and their total length. */
  #lines: string[] = [];
  #start = 0;
  #length = 0;
  /** Whether the file has shown that its writer quotes cells. */
  #quotes = false;

  constructor(parse: ParseCells, delimiter: string, source: Source) {
    this.#parse = parse;
    this.#delimiter = delimiter;
    this.#source = source;
  }

  get isInCell(): boolean {
    return this.#lines.length > 0;
  }

  /** Takes the next line and returns the rows that it completes. */
  add(line: string, number: number): TableRow[] {
    if (this.#lines.length === 0) this.#start = number;
    this.#lines.push(line);
    this.#length += line.length + 1;
    if (this.#lines.length > 1) {
      checkDocumentLength(
        this.#length,
        `The quoted cell on line ${this.#start} of ${this.#source.name}`,
        REMEDY,
      );
      if (this.#staysOpen(line)) return [];
    }

    const text = this.#lines.join("\n");
    const { data, errors } = this.#parse(text);
    checkColumns(data[0]?.length ?? 0, `Line ${this.#start} of ${this.#source.name}`);
    if (errors.some(({ code }) => code === "InvalidQuotes")) return this.#takeQuoteAsText();
    if (errors.length > 0) return [];
    this.#quotes ||= text.includes('""');
    if (!this.#quotes && this.#spansWholeRows(data[0])) return this.#takeQuoteAsText();
    this.#quotes ||= this.#lines.length > 1;
    this.#clear();
    return [{ line: this.#start, cells: data[0] ?? [] }];
  }

  /** Returns the rows still held back by a quote that never closed. */
  finish(): TableRow[] {
    let rows: TableRow[] = [];
    while (this.#lines.length > 0) rows = rows.concat(this.#takeQuoteAsText(true));
    return rows;
  }

  /** Whether a line that starts inside a quoted cell ends inside one. Parsing the whole row again would be quadratic. */
  #staysOpen(line: string): boolean {
    if (!line.includes('"')) return true;
    const { errors } = this.#parse(`" ${line}`);
    return errors.length > 0 && errors.every(({ code }) => code !== "InvalidQuotes");
  }

  /** In TSV, two stray quotes can pair up by chance. Then every line between them is as wide as a row. */
  #spansWholeRows(cells: readonly string[]): boolean {
    if (this.#delimiter !== "\t" || this.#lines.length === 1 || cells.length === 1) return false;
    return this.#lines.every((line) => line.split("\t").length === cells.length);
  }

  #takeQuoteAsText(unclosed = false): TableRow[] {
    const [first, ...rest] = this.#clear();
    const start = this.#start;
    const place = `line ${start} of ${this.#source.name}`;
    // TSV is often written without quoting. In CSV, there is no telling where such a row was meant to end.
    if (this.#delimiter !== "\t" && (unclosed || rest.length > 0)) {
      throw new InputError(`The quote that opens on ${place} is not closed properly. ${REMEDY}`);
    }
    this.#source.note(`Kept stray quotes as text, the first on ${place}.`, "stray quotes");
    const row = { line: start, cells: first.split(this.#delimiter) };
    return [row, ...rest.flatMap((line, i) => this.add(line, start + 1 + i))];
  }

  #clear(): string[] {
    this.#length = 0;
    return this.#lines.splice(0);
  }
}
