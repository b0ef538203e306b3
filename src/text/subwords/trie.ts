/** Stands for no node and no id. */
export const NONE = -1;

/**
 * Maps strings to ids, one UTF-16 unit a step. Edges live in one open-addressed table and a node is the slot of
 * the edge into it, so a quarter of a million tokens load without making an object.
 */
export class Trie {
  readonly root: number;
  private readonly shift: number;
  private readonly parents: Int32Array;
  private readonly units: Uint16Array;
  private readonly ids: Int32Array;

  constructor(entries: readonly (readonly [key: string, id: number])[]) {
    const mostNodes = entries.reduce((sum, [key]) => sum + key.length, 1);
    this.shift = Math.clz32(Math.ceil(mostNodes * 1.25));
    this.root = 2 ** (32 - this.shift);
    this.parents = new Int32Array(this.root).fill(NONE);
    this.units = new Uint16Array(this.root);
    this.ids = new Int32Array(this.root + 1).fill(NONE);
    for (const [key, id] of entries) {
      let node = this.root;
      for (let i = 0; i < key.length; i++) {
        const slot = this.slotOf(node, key.charCodeAt(i));
        this.parents[slot] = node;
        this.units[slot] = key.charCodeAt(i);
        node = slot;
      }
      this.ids[node] = id;
    }
  }

  /** The node that follows `node` by one unit, or NONE. */
  step(node: number, unit: number): number {
    const slot = this.slotOf(node, unit);
    return this.parents[slot] === NONE ? NONE : slot;
  }

  /** The node that a string leads to, or NONE. */
  walk(text: string): number {
    let node = this.root;
    for (let i = 0; i < text.length && node !== NONE; i++) node = this.step(node, text.charCodeAt(i));
    return node;
  }

  /** The id of the string that ends at a node, or NONE. */
  idAt(node: number): number {
    return this.ids[node];
  }

  private slotOf(node: number, unit: number): number {
    const { parents, units } = this;
    let slot = Math.imul(Math.imul(node, 0x85ebca6b) ^ unit, 0x9e3779b1) >>> this.shift;
    while (parents[slot] !== NONE && (parents[slot] !== node || units[slot] !== unit)) {
      slot = (slot + 1) & (this.root - 1);
    }
    return slot;
  }
}
