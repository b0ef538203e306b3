import { classOf, DIGIT, MARK, OTHER } from "../characters.ts";

/** A sentence, a line, or a tag at either end of one. */
export interface Segment {
  readonly start: number;
  readonly end: number;
  /** Of its letters alone, in any case, so that a footer with a date or a number in it still recurs. */
  readonly hash: number;
  /** How many columns its letters fill. */
  readonly width: number;
}

const [ENDS, ENDS_BEFORE_SPACE, OPENS, DASH, SPACE] = [1, 2, 3, 4, 5];
const signs = new Uint8Array(0x10000);
for (const [role, characters] of [
  [ENDS, "\n。！？】："],
  [ENDS_BEFORE_SPACE, ".!?:"],
  [OPENS, "|｜【（"],
  [DASH, "-—"],
  [SPACE, " "],
] as const)
  for (const character of characters) signs[character.charCodeAt(0)] = role;

/** Cuts a text roughly and quickly. A passage that recurs is cut alike each time, and that is all that matters here. */
export function segmentsOf(text: string): Segment[] {
  const segments: Segment[] = [];
  let start = 0;
  let hash = 0;
  let width = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 0x0a;
    if (code >= 0x61 && code <= 0x7a) {
      hash = Math.imul(hash ^ code, 0x01000193);
      width++;
      continue;
    }
    const kind = classOf(code);
    if (kind !== OTHER) {
      if (kind === DIGIT || kind === MARK) continue;
      const folded = code < 0x80 ? code | 0x20 : code;
      hash = Math.imul(hash ^ folded, 0x01000193);
      width += code < 0x2e80 ? 1 : 2;
      continue;
    }
    const sign = signs[code];
    if (sign === 0 || !cuts(sign, text, at)) continue;
    const end = sign === OPENS || sign === DASH || code === 0x0a ? at : at + 1;
    if (width > 0) segments.push({ start, end, hash: (width & 0xffff) * 2 ** 32 + (hash >>> 0), width });
    start = code === 0x0a ? at + 1 : end;
    hash = width = 0;
  }
  return segments;
}

function cuts(sign: number, text: string, at: number): boolean {
  // Chinese parts its clauses with spaces too.
  if (sign === SPACE) return text.charCodeAt(at + 1) >= 0x3400;
  if (sign === ENDS_BEFORE_SPACE) return text[at + 1] === " ";
  return sign !== DASH || text[at + 1] === text[at] || (text[at - 1] === " " && text[at + 1] === " ");
}
