export const ASIDE_KINDS = ["markup", "quote", "signature", "code", "credit", "recurring"] as const;

/** Social markup, a quoted reply, a signature or disclaimer, an id or stack frame, a byline, or a passage that recurs. */
export type AsideKind = (typeof ASIDE_KINDS)[number];

export type Stretch = readonly [start: number, end: number];

/** One way to recognise what is not content. */
export interface Rule {
  readonly kind: AsideKind;
  /** It looks only at texts that have one of these strings, as few do. */
  readonly cues: readonly string[];
  find(text: string): readonly Stretch[];
}

export const NOTHING: readonly never[] = [];

/** Finds the matches of a global pattern. */
export const matches = (pattern: RegExp) => (text: string) => stretchesOf(pattern, text);

/** `matchAll` would copy the pattern, which costs more than searching a short text. */
export function stretchesOf(pattern: RegExp, text: string): Stretch[] {
  const found: Stretch[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text))
    found.push([match.index, pattern.lastIndex]);
  return found;
}

/** A pattern from alternatives that are written apart. */
export const anyOf = (flags: string, ...sources: string[]) => new RegExp(sources.join("|"), flags);

export function lineEnd(text: string, index: number): number {
  const end = text.indexOf("\n", index);
  return end < 0 ? text.length : end;
}
