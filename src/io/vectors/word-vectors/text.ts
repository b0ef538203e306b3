import { InputError } from "../../../core/errors.ts";
import { quoteAll } from "../../messages.ts";
import { parseDecimals } from "./decimals.ts";
import { splitEntry, toNumber } from "./fields.ts";
import type { Layout } from "./layout.ts";
import type { VectorTable } from "./table.ts";

const TAB = 0x09;
const LF = 0x0a;
const SPACE = 0x20;
const REMEDY = "Correct that line, or download or export the vectors again.";

/** Reads a word and its numbers from each line. */
export class TextParser {
  readonly #table: VectorTable;
  readonly #name: string;
  readonly #row: Float32Array;
  #line: number;

  constructor(table: VectorTable, { count }: Layout, name: string) {
    this.#table = table;
    this.#name = name;
    this.#row = new Float32Array(table.dimensions);
    this.#line = count === undefined ? 1 : 2;
  }

  get place(): string {
    return `line ${this.#line} of ${this.#name}`;
  }

  /** Takes the whole lines, and returns how many bytes they fill. */
  parse(bytes: Buffer): number {
    let start = 0;
    for (let end = bytes.indexOf(LF); end >= 0; end = bytes.indexOf(LF, start)) {
      let wordEnd = start;
      while (wordEnd < end && bytes[wordEnd] !== SPACE && bytes[wordEnd] !== TAB) wordEnd++;
      const word = parseDecimals(bytes, wordEnd, this.#row)
        ? bytes.toString("utf8", start, wordEnd)
        : this.#parseSlowly(bytes.toString("utf8", start, end));
      if (word !== undefined) this.#table.add(word, this.#row, this);
      this.#line++;
      start = end + 1;
    }
    return start;
  }

  /** The last line need not end in a line feed. */
  finish(rest: Buffer): void {
    if (rest.length > 0) this.parse(Buffer.concat([rest, Buffer.of(LF)]));
  }

  /** Fills the row and returns the word, or says what is wrong. A blank line has no word. */
  #parseSlowly(line: string): string | undefined {
    if (/^[ \t\r]*$/.test(line)) return undefined;
    const { word, numbers } = splitEntry(line);
    const values = Float32Array.from(numbers, toNumber);
    const faulty = values.findIndex((value) => !Number.isFinite(value));
    if (faulty >= 0) {
      throw new InputError(
        `On ${this.place}, ${quoteAll([numbers[faulty]])} is not a finite number. ${REMEDY}`,
      );
    }
    if (values.length !== this.#row.length) {
      throw new InputError(
        `On ${this.place}, the vector of ${quoteAll([word])} has length ${values.length}, ` +
          `but line 1 gives ${this.#row.length}. ${REMEDY}`,
      );
    }
    this.#row.set(values);
    return word;
  }
}
