/** Each parser takes the whole entries of some bytes into a table, and returns how many bytes they fill. */
import { InputError } from "../../core/errors.ts";
import { LF, parseDecimals, SPACE, TAB } from "./decimals.ts";
import type { VectorTable } from "./table.ts";

const NUMBER = /^[-+]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?|nan|inf|infinity)$/i;

/** word2vec's binary entries: a word, a space and little-endian floats. */
export function parseBinary(bytes: Buffer, table: VectorTable): number {
  const { row, place } = table;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let start = 0; ; place.number++) {
    // The C tool ends each entry with a line feed; gensim does not.
    while (bytes[start] === LF) start++;
    const floats = bytes.indexOf(SPACE, start + 1) + 1;
    if (floats === 0 || floats + row.byteLength > bytes.length) return start;
    for (let i = 0; i < row.length; i++) {
      row[i] = view.getFloat32(floats + 4 * i, true);
      if (!Number.isFinite(row[i]))
        throw new InputError("vectors.notFinite", { ...place, value: String(row[i]) });
    }
    table.add(bytes.toString("utf8", start, floats - 1));
    start = floats + row.byteLength;
  }
}

/** A word and its numbers a line. */
export function parseText(bytes: Buffer, table: VectorTable): number {
  let start = 0;
  for (let end = bytes.indexOf(LF); end >= 0; end = bytes.indexOf(LF, start)) {
    let wordEnd = start;
    while (wordEnd < end && bytes[wordEnd] !== SPACE && bytes[wordEnd] !== TAB) wordEnd++;
    if (parseDecimals(bytes, wordEnd, table.row)) table.add(bytes.toString("utf8", start, wordEnd));
    else parseSlowly(bytes.toString("utf8", start, end), table);
    table.place.number++;
    start = end + 1;
  }
  return start;
}

function parseSlowly(line: string, table: VectorTable): void {
  if (/^[ \t\r]*$/.test(line)) return;
  const [{ word, numbers }, { place, dimensions }] = [splitEntry(line), table];
  const value = numbers.find((field) => !NUMBER.test(field) || !Number.isFinite(Math.fround(Number(field))));
  if (value !== undefined) throw new InputError("vectors.notFinite", { ...place, value });
  if (numbers.length !== dimensions)
    throw new InputError("vectors.length", { ...place, word, length: numbers.length, dimensions });
  table.row.set(numbers.map(Number));
  table.add(word);
}

/**
 * Splits a line into its word and the fields after it. The word runs up to the first number, since GloVe has
 * words such as ". . .". Only ASCII blanks separate: U+3000 and the no-break space are words like any other.
 */
export function splitEntry(line: string): { word: string; numbers: string[] } {
  const fields = [...line.matchAll(/^[^ \t]*|[^ \t\r]+/g)];
  const found = fields.findIndex(([field], i) => i > 0 && NUMBER.test(field));
  const first = found < 0 ? fields.length : found;
  const last = fields[first - 1];
  return {
    word: line.slice(0, last.index + last[0].length),
    numbers: fields.slice(first).map(([field]) => field),
  };
}
