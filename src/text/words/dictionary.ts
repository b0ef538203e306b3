import { classAt, hasHan, LOWER, narrow } from "../characters.ts";
import { simplify } from "./chinese.ts";

interface Node {
  readonly next: Map<string, Node>;
  isTerm: boolean;
}

/** Finds a user's terms in text, whatever their letter case, width, Chinese script or spacing. */
export class Dictionary {
  private readonly root: Node = { next: new Map(), isTerm: false };
  private readonly folded = new Map<string, string>();

  constructor(terms: readonly string[]) {
    for (const term of terms) {
      let node = this.root;
      for (const unit of term.trim().replace(/\s+/g, " ").split("")) {
        const key = this.fold(unit);
        const child = node.next.get(key) ?? { next: new Map(), isTerm: false };
        node.next.set(key, child);
        node = child;
      }
      node.isTerm = true;
    }
  }

  /** The start and end of each term in the text, leftmost and longest first. */
  *find(text: string): Generator<[start: number, end: number]> {
    for (let start = 0; start < text.length && this.root.next.size > 0; ) {
      const end = splitsWord(text, start) ? start : this.longestFrom(text, start);
      if (end > start) yield [start, end];
      start = Math.max(end, start + 1);
    }
  }

  private longestFrom(text: string, start: number): number {
    let longest = start;
    let node: Node | undefined = this.root;
    for (let end = start; node && end < text.length; ) {
      const key = this.fold(text[end++]);
      node = node.next.get(key);
      while (node && key === " " && end < text.length && this.fold(text[end]) === " ") end++;
      if (node?.isTerm && !splitsWord(text, end)) longest = end;
    }
    return longest;
  }

  private fold(unit: string): string {
    let folded = this.folded.get(unit);
    if (folded === undefined) {
      folded = /\s/.test(unit) ? " " : hasHan(unit) ? simplify(unit) : narrow(unit).toLowerCase();
      this.folded.set(unit, folded);
    }
    return folded;
  }
}

function splitsWord(text: string, index: number): boolean {
  return classAt(text, index - 1) >= LOWER && classAt(text, index) >= LOWER;
}
