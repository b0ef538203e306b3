import { InputError } from "../../../core/errors.ts";
import { LIMITS } from "../../../core/limits.ts";
import type { Layout } from "./layout.ts";

const BLOCK_VALUES = 1 << 20;

/** Vectors by word. It grows a block at a time, so nothing is moved and no header is trusted with memory. */
export class VectorTable {
  readonly dimensions: number;
  readonly #name: string;
  readonly #promised: number | undefined;
  readonly #blockRows: number;
  readonly #mostWords: number;
  readonly #blocks: Float32Array[] = [];
  readonly #rows = new Map<string, number>();
  /** Repeated words included, as the header counts them. */
  #entries = 0;

  constructor({ dimensions, count }: Layout, name: string) {
    this.dimensions = dimensions;
    this.#name = name;
    this.#promised = count;
    this.#blockRows = Math.ceil(BLOCK_VALUES / dimensions);
    this.#mostWords = Math.min(LIMITS.vectorWords, Math.floor(LIMITS.vectorValues / dimensions));
  }

  get size(): number {
    return this.#rows.size;
  }

  vectorOf(word: string): Float32Array | undefined {
    const row = this.#rows.get(word);
    if (row === undefined) return undefined;
    const start = (row % this.#blockRows) * this.dimensions;
    return this.#blocks[Math.floor(row / this.#blockRows)].subarray(start, start + this.dimensions);
  }

  /** Copies the vector in. Of a repeated word the first is kept, since files list the commonest words first. */
  add(word: string, vector: Float32Array, from: { readonly place: string }): void {
    if (this.#entries++ === this.#promised) {
      throw new InputError(
        `The header promises ${this.#promised} words, but ${from.place} holds another. Correct the header.`,
      );
    }
    if (this.#rows.has(word)) return;
    if (this.size === this.#mostWords) {
      throw new InputError(
        `${this.#name} has more than ${this.#mostWords} words, the limit for ${this.dimensions} dimensions. ` +
          "Keep only the commonest, which come first.",
      );
    }
    const slot = this.size % this.#blockRows;
    if (slot === 0) this.#blocks.push(new Float32Array(this.#blockRows * this.dimensions));
    this.#blocks[this.#blocks.length - 1].set(vector, slot * this.dimensions);
    this.#rows.set(word, this.size);
  }

  checkComplete(place: string): void {
    if (this.#entries < (this.#promised ?? 0)) {
      throw new InputError(
        `The header promises ${this.#promised} words, but the data ends after ${this.#entries}, before ${place}. ` +
          "Download the file again or, if you shortened it, correct the header.",
      );
    }
    if (this.size === 0) throw new InputError(`${this.#name} holds no words. Export the vectors again.`);
  }
}
