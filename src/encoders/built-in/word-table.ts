/** The file of built-in word vectors, which is searched and decoded in its own bytes. */
import { dot, type Matrix, rowOf } from "../../core/matrix.ts";

export const DIMENSIONS = 192;
const BITS = 3;
const LEVELS = 2 ** BITS;
/** The step that loses least of a normal variable in eight levels (Max, 1960). */
const STEP = 0.586;
/** The units of a word's length and of its rarity, which take a byte each. */
const LENGTH_UNIT = 1 / 100;
const RARITY_UNIT = 1 / 20;

/** A record is a term's hash, its vector's length, its rarity, and its vector's direction. They are sorted by hash. */
const AT = { length: 4, rarity: 5, direction: 6 };
const RECORD = AT.direction + (DIMENSIONS * BITS) / 8;

/** FNV-1a. The table holds no words, so about one unknown term in 30,000 is taken for another. */
export function hashOf(term: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < term.length; at++) {
    const code = term.charCodeAt(at);
    hash = Math.imul(Math.imul(hash ^ (code & 0xff), 0x01000193) ^ (code >>> 8), 0x01000193);
  }
  return hash >>> 0;
}

export class WordTable {
  readonly #bytes: Uint8Array;
  readonly #view: DataView;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** The number of a term's record, or -1. */
  find(term: string): number {
    const hash = hashOf(term);
    for (let low = 0, high = this.#bytes.length / RECORD; low < high; ) {
      const middle = (low + high) >>> 1;
      const found = this.#view.getUint32(middle * RECORD, true);
      if (found === hash) return middle;
      if (found < hash) low = middle + 1;
      else high = middle;
    }
    return -1;
  }

  rarityOf(record: number): number {
    return this.#bytes[record * RECORD + AT.rarity] * RARITY_UNIT;
  }

  /** Adds a multiple of a record's vector, or of its leading `dimensions` in eights, to `data` from `start` on. */
  addVector(
    record: number,
    weight: number,
    data: Float32Array,
    start: number,
    dimensions = DIMENSIONS,
  ): void {
    const bytes = this.#bytes;
    const scale = (weight * bytes[record * RECORD + AT.length] * LENGTH_UNIT * STEP) / Math.sqrt(DIMENSIONS);
    for (let at = record * RECORD + AT.direction, to = start; to < start + dimensions; at += BITS) {
      let eight = bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16);
      for (const end = to + 8; to < end; to++, eight >>= BITS)
        data[to] += scale * ((eight & (LEVELS - 1)) - (LEVELS - 1) / 2);
    }
  }
}

/** The bytes of a table, with a row of `vectors` for each word. Of two terms with one hash, the commoner stays. */
export function packWordTable(
  words: readonly { term: string; rarity: number }[],
  vectors: Matrix,
): Uint8Array {
  const records = words
    .map(({ term, rarity }, row) => ({ hash: hashOf(term), rarity, vector: rowOf(vectors, row) }))
    .sort((a, b) => a.hash - b.hash || a.rarity - b.rarity)
    .filter(({ hash }, at, all) => hash !== all[at - 1]?.hash);
  const bytes = new Uint8ClampedArray(records.length * RECORD);
  const view = new DataView(bytes.buffer);
  for (const [record, { hash, rarity, vector }] of records.entries()) {
    const start = record * RECORD;
    const length = Math.sqrt(dot(vector, vector));
    view.setUint32(start, hash, true);
    bytes[start + AT.length] = length / LENGTH_UNIT;
    bytes[start + AT.rarity] = rarity / RARITY_UNIT;
    const step = (STEP * length) / Math.sqrt(DIMENSIONS);
    const levelOf = (value: number) =>
      Math.max(0, Math.min(LEVELS - 1, Math.floor(value / step) + LEVELS / 2));
    for (let from = 0; from < DIMENSIONS; from += 8) {
      const eight = vector
        .subarray(from, from + 8)
        .reduceRight((bits, value) => (bits << BITS) | levelOf(value), 0);
      bytes.set([eight & 0xff, (eight >> 8) & 0xff, eight >> 16], start + AT.direction + (from * BITS) / 8);
    }
  }
  return new Uint8Array(bytes.buffer);
}
