const SPACE = 0x20;
const NEWLINE = 0x0a;

/**
 * Looks up lines of "word value" in a file's own bytes. Indexing them is much quicker than making a string
 * of every word, and a short text needs only a few.
 */
export class LineTable {
  readonly #bytes: Buffer;
  /** An open-addressed table of where lines start, plus one. */
  readonly #slots: Int32Array;

  /** The lines must average at least eight bytes. */
  constructor(bytes: Buffer) {
    const slots = new Int32Array(2 ** Math.ceil(Math.log2(1 + bytes.length / 8)));
    for (let start = 0; start < bytes.length; start++) {
      let slot = hashOfWord(bytes, start) & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = start + 1;
      while (start < bytes.length && bytes[start] !== NEWLINE) start++;
    }
    this.#bytes = bytes;
    this.#slots = slots;
  }

  /** What follows the word on its line. */
  get(word: string): string | undefined {
    const [bytes, slots] = [this.#bytes, this.#slots];
    const key = Buffer.from(`${word} `);
    const mask = slots.length - 1;
    for (let slot = hashOfWord(key, 0) & mask; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const start = slots[slot] - 1;
      if (!key.every((byte, at) => byte === bytes[start + at])) continue;
      const end = bytes.indexOf(NEWLINE, start);
      return bytes.toString("utf8", start + key.length, end < 0 ? bytes.length : end);
    }
    return undefined;
  }
}

function hashOfWord(bytes: Buffer, start: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; bytes[at] > SPACE; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash ^ (hash >>> 15);
}
