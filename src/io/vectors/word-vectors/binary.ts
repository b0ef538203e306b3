import { InputError } from "../../../core/errors.ts";
import { quoteAll } from "../../messages.ts";
import type { VectorTable } from "./table.ts";

const LF = 0x0a;
const SPACE = 0x20;
const REMEDY = "Download or export the vectors again.";

/** Reads word2vec's binary entries: a word, a space and little-endian floats. */
export class BinaryParser {
  readonly #table: VectorTable;
  readonly #name: string;
  readonly #row: Float32Array;
  #entry = 1;

  constructor(table: VectorTable, name: string) {
    this.#table = table;
    this.#name = name;
    this.#row = new Float32Array(table.dimensions);
  }

  get place(): string {
    return `entry ${this.#entry} of ${this.#name}`;
  }

  /** Takes the whole entries, and returns how many bytes they fill. */
  parse(bytes: Buffer): number {
    const row = this.#row;
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let start = 0; ; this.#entry++) {
      // The C tool ends each entry with a line feed; gensim does not.
      while (bytes[start] === LF) start++;
      const floats = bytes.indexOf(SPACE, start + 1) + 1;
      if (floats === 0 || floats + row.byteLength > bytes.length) return start;

      const word = bytes.toString("utf8", start, floats - 1);
      for (let i = 0; i < row.length; i++) {
        row[i] = view.getFloat32(floats + 4 * i, true);
        if (Number.isFinite(row[i])) continue;
        throw new InputError(
          `In ${this.place}, the vector of ${quoteAll([word])} holds ${row[i]}. ${REMEDY}`,
        );
      }
      this.#table.add(word, row, this);
      start = floats + row.byteLength;
    }
  }

  finish(rest: Buffer): void {
    if (rest.length === 0) return;
    throw new InputError(
      `The data ends within ${this.place}: the file is cut short, or its header is wrong. ${REMEDY}`,
    );
  }
}
