import { scramble } from "../../core/random.ts";
import { isSparse, type Vectors } from "../../core/vectors.ts";
import type { Evidence } from "../assign/evidence.ts";
import { shuffledByText } from "./sample.ts";

export interface Copies {
  /** One document of each group, in the order of `shuffledByText`. */
  readonly firsts: number[];
  readonly sizes: number[];
  /** Each document's group, or -1. */
  readonly groups: Int32Array;
}

/** Groups the documents that have the same text or the same vector. Those of which nothing is known are in no group. */
export function groupCopies(texts: readonly string[], { vectors, words }: Evidence, seed = 0): Copies {
  const [firsts, sizes, groups]: [number[], number[], Int32Array] = [
    [],
    [],
    new Int32Array(texts.length).fill(-1),
  ];
  // Vectors made from the words are the same for the same text already, and zero for a blank one.
  const byText = words ? undefined : new Map<string, number>();
  const byVector = new Fingerprints(texts.length);
  const [vectorBits, wordBits] = [bitsOf(vectors), words && bitsOf(words)];
  for (const row of shuffledByText(texts, seed)) {
    const text = texts[row];
    let group = byText?.get(text) ?? -1;
    if (group < 0 && (words || text.trim())) group = byVector.numberOf(vectors, vectorBits, row);
    // A text of rare words alone may have none that the sample for LSA had.
    if (group < 0 && words && wordBits) group = byVector.numberOf(words, wordBits, row);
    if (group < 0) continue;
    if (group === firsts.length) [firsts[group], sizes[group]] = [row, 0];
    byText?.set(text, group);
    groups[row] = group;
    sizes[group]++;
  }
  return { firsts, sizes, groups };
}

function bitsOf(vectors: Vectors): Int32Array {
  const { buffer, byteOffset, length } = isSparse(vectors) ? vectors.values : vectors.data;
  return new Int32Array(buffer, byteOffset, length);
}

/** Numbers vectors by a hash of 64 bits: among a million, two share one by chance in one corpus of 37 million. */
class Fingerprints {
  /** Open addressing, with each number plus one. */
  private readonly slots: Int32Array;
  private readonly hashes: Int32Array;
  private count = 0;

  constructor(most: number) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * most + 1)));
    this.hashes = new Int32Array(2 * most);
  }

  /** In order of first sight; -1 for a zero vector. */
  numberOf(vectors: Vectors, bits: Int32Array, row: number): number {
    const sparse = isSparse(vectors) ? vectors : undefined;
    const end = sparse ? sparse.offsets[row + 1] : (row + 1) * vectors.cols;
    let low = 1;
    let high = 2;
    let any = 0;
    for (let at = sparse ? sparse.offsets[row] : row * vectors.cols; at < end; at++) {
      low = scramble(low ^ bits[at]);
      high = scramble(high + bits[at]);
      if (sparse) {
        low = scramble(low ^ sparse.columns[at]);
        high = scramble(high + sparse.columns[at]);
      }
      any |= bits[at] << 1;
    }
    if (any === 0) return -1;

    const { slots, hashes } = this;
    for (let slot = low & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      if (slots[slot] === 0) {
        hashes[2 * this.count] = low;
        hashes[2 * this.count + 1] = high;
        slots[slot] = ++this.count;
      }
      const number = slots[slot] - 1;
      if (hashes[2 * number] === low && hashes[2 * number + 1] === high) return number;
    }
  }
}
