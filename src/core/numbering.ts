/** A slot holds the two halves of a key's hash, and its number plus one. */
const SLOT = 3;

/**
 * Gives each distinct string a number, in order of first sight. It can look up part of a text without cutting it out,
 * and knows a key by a hash of 64 bits alone: among a million keys, two share one in one corpus of 37 million.
 */
export class Numbering {
  readonly keys: string[] = [];
  /** An open-addressed table, at most half full. */
  private slots = new Int32Array(128 * SLOT);
  private mask = 127;

  idOf(text: string, start = 0, end = text.length): number {
    const { slots, keys } = this;
    const slot = this.slotOf(text, start, end);
    if (slots[slot + 2] !== 0) return slots[slot + 2] - 1;
    slots[slot + 2] = keys.push(detach(text.slice(start, end)));
    if (2 * keys.length > this.mask) this.grow();
    return keys.length - 1;
  }

  /** The number of a string that has one, or else -1. */
  find(key: string): number {
    return this.slots[this.slotOf(key, 0, key.length) + 2] - 1;
  }

  /** The slot that holds a key, or else the free one where it belongs, with the hash written in. */
  private slotOf(text: string, start: number, end: number): number {
    let low = 0x811c9dc5 | 0;
    let high = end - start;
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at);
      low = Math.imul(low ^ code, 0x01000193);
      high = Math.imul(((high << 15) | (high >>> 17)) + code, 0x9e3779b1);
    }
    const { slots, mask } = this;
    for (let place = firstPlace(high, mask); ; place = (place + 1) & mask) {
      const slot = place * SLOT;
      if (slots[slot] === low && slots[slot + 1] === high) return slot;
      if (slots[slot + 2] !== 0) continue;
      slots[slot] = low;
      slots[slot + 1] = high;
      return slot;
    }
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    const mask = 2 * this.mask + 1;
    for (let from = 0; from < old.length; from += SLOT) {
      if (old[from + 2] === 0) continue;
      let place = firstPlace(old[from + 1], mask);
      while (slots[place * SLOT + 2] !== 0) place = (place + 1) & mask;
      for (let part = 0; part < SLOT; part++) slots[place * SLOT + part] = old[from + part];
    }
    this.slots = slots;
    this.mask = mask;
  }
}

/** In V8 a long slice keeps its whole text alive. Joining makes a copy. */
function detach(slice: string): string {
  return slice.length < 13 ? slice : [slice[0], slice.slice(1)].join("");
}

const firstPlace = (hash: number, mask: number) => (hash ^ (hash >>> 15)) & mask;
