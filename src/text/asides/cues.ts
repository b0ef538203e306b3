const slotOf = (first: number, second: number) => ((first << 7) ^ second) & 0xffff;

/** Tells in one pass which of up to 32 lists of strings have one in a text. A search for each costs several times more. */
export class Cues {
  /** By character, the lists that have it as a string of its own. */
  private readonly characters = new Int32Array(0x10000);
  /** The longer strings by their first two characters, with a table that is quicker to rule most pairs out. */
  private readonly longer = new Map<number, { cue: string; bit: number }[]>();
  private readonly isStart = new Uint8Array(0x10000);

  constructor(lists: readonly (readonly string[])[]) {
    for (const [list, cues] of lists.entries()) {
      const bit = 1 << list;
      for (const cue of cues) {
        if (cue.length === 1) this.characters[cue.charCodeAt(0)] |= bit;
        else {
          const slot = slotOf(cue.charCodeAt(0), cue.charCodeAt(1));
          this.longer.set(slot, [...(this.longer.get(slot) ?? []), { cue, bit }]);
          this.isStart[slot] = 1;
        }
      }
    }
  }

  /** A bit for each list. */
  foundIn(text: string): number {
    const { characters, isStart, longer } = this;
    let found = 0;
    for (let at = 0, previous = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      const slot = slotOf(previous, code);
      previous = code;
      found |= characters[code];
      if (isStart[slot] === 0) continue;
      for (const { cue, bit } of longer.get(slot) ?? [])
        if (
          cue.charCodeAt(cue.length - 1) === text.charCodeAt(at + cue.length - 2) &&
          text.startsWith(cue, at - 1)
        )
          found |= bit;
    }
    return found;
  }
}
