/**
 * Gives each distinct string a number, in order of first sight. It can look up part of a text without cutting it
 * out, which makes it about three times as fast as a Map on the words of a corpus.
 */
export class Numbering {
  readonly keys: string[] = [];
  /** An open-addressed table of pairs: a key's hash, and its number plus one. */
  private slots = new Int32Array(256);

  idOf(text: string, start = 0, end = text.length): number {
    const { slots, keys } = this;
    const hash = hashOf(text, start, end);
    const slot = this.slotOf(hash, text, start, end);
    if (slots[slot + 1] !== 0) return slots[slot + 1] - 1;
    slots[slot] = hash;
    slots[slot + 1] = keys.push(detach(text.slice(start, end)));
    if (4 * keys.length > slots.length) this.grow();
    return keys.length - 1;
  }

  /** The number of a string that has one, or else -1. */
  find(key: string): number {
    return this.slots[this.slotOf(hashOf(key, 0, key.length), key, 0, key.length) + 1] - 1;
  }

  /** The slot that holds a key, or the empty one where it belongs. */
  private slotOf(hash: number, text: string, start: number, end: number): number {
    const { slots, keys } = this;
    let slot = firstSlot(hash, slots);
    while (
      slots[slot + 1] !== 0 &&
      !(slots[slot] === hash && equals(keys[slots[slot + 1] - 1], text, start, end))
    ) {
      slot = (slot + 2) & (slots.length - 1);
    }
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = firstSlot(old[from], slots);
      while (slots[slot + 1] !== 0) slot = (slot + 2) & (slots.length - 1);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}

function hashOf(text: string, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/** In V8 a long slice keeps its whole text alive. Joining makes a copy. */
function detach(slice: string): string {
  return slice.length < 13 ? slice : [slice[0], slice.slice(1)].join("");
}

function firstSlot(hash: number, slots: Int32Array): number {
  return ((hash ^ (hash >>> 15)) << 1) & (slots.length - 1);
}

function equals(key: string, text: string, start: number, end: number): boolean {
  if (key.length !== end - start) return false;
  for (let at = 0; at < key.length; at++)
    if (key.charCodeAt(at) !== text.charCodeAt(start + at)) return false;
  return true;
}
