const SPACE = 0x20;
const NEWLINE = 0x0a;

/** The word in hand, in UTF-8. No table has one that fills it. */
const key = Buffer.alloc(512);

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

  /** What follows the word on its line, which is ASCII. */
  get(word: string): string | undefined {
    const [bytes, slots] = [this.#bytes, this.#slots];
    if (3 * word.length >= key.length) return undefined;
    const length = key.write(`${word} `);
    const mask = slots.length - 1;
    for (let slot = hashOfWord(key, 0) & mask; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const start = slots[slot] - 1;
      let end = start;
      while (end - start < length && bytes[end] === key[end - start]) end++;
      if (end - start < length) continue;
      while (end < bytes.length && bytes[end] !== NEWLINE) end++;
      return bytes.toString("latin1", start + length, end);
    }
    return undefined;
  }
}

function hashOfWord(bytes: Buffer, start: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; bytes[at] > SPACE; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash ^ (hash >>> 15);
}
