import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Place } from "../../core/messages/en/vectors.ts";

export interface Layout {
  readonly binary: boolean;
  readonly dimensions: number;
  /** The number of entries that the header promises. GloVe has no header. */
  readonly count?: number;
  /** The offset of the first entry. */
  readonly start: number;
}

const BLOCK_VALUES = 1 << 20;

/** Vectors by word. It grows a block at a time, so nothing is moved and no header is trusted with memory. */
export class VectorTable {
  readonly dimensions: number;
  /** The line or entry of the file that is being read. */
  readonly place: Place;
  /** Holds its numbers. */
  readonly row: Float32Array;
  readonly #promised: number | undefined;
  readonly #blockRows: number;
  readonly #mostWords: number;
  readonly #blocks: Float32Array[] = [];
  readonly #rows = new Map<string, number>();
  /** Repeated words included, as the header counts them. */
  #entries = 0;

  constructor({ dimensions, count, binary }: Layout, name: string) {
    this.dimensions = dimensions;
    this.place = { name, unit: binary ? "entry" : "line", number: binary || count === undefined ? 1 : 2 };
    this.row = new Float32Array(dimensions);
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

  /** Keeps `row` as a word's vector. Of a repeated word the first is kept, since files list the commonest words first. */
  add(word: string): void {
    if (this.#entries++ === this.#promised)
      throw new InputError("vectors.fewerPromised", { ...this.place, promised: this.#promised });
    if (this.#rows.has(word)) return;
    if (this.size === this.#mostWords)
      throw new InputError("vectors.tooManyWords", { ...this.place, most: this.size });
    const slot = this.size % this.#blockRows;
    if (slot === 0) this.#blocks.push(new Float32Array(this.#blockRows * this.dimensions));
    this.#blocks[this.#blocks.length - 1].set(this.row, slot * this.dimensions);
    this.#rows.set(word, this.size);
  }

  checkComplete(): void {
    const [count, promised] = [this.#entries, this.#promised ?? 0];
    if (count < promised) throw new InputError("vectors.morePromised", { ...this.place, promised, count });
    if (this.size === 0) throw new InputError("vectors.noWords", this.place);
  }
}
