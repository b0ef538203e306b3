/** Accents, soft hyphens and characters without width. */
const UNSEEN = /[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}/gu;
const LOOKALIKES = { "'": /[‘’‚‛ʼ′`]/g, '"': /[“”„‟「」『』]/g, "-": /[‐-―−]/g, σ: /ς/g };

/** A text as every page's search reads it: case, width, accents and the style of quotes and dashes play no part. */
export function fold(text: string): string {
  // An acute accent that stands for an apostrophe would decompose to a space.
  let folded = text.replaceAll("´", "'").normalize("NFKD").toLowerCase().replace(UNSEEN, "");
  for (const [plain, others] of Object.entries(LOOKALIKES)) folded = folded.replace(others, plain);
  return folded;
}

export interface Found {
  readonly start: number;
  readonly end: number;
  readonly match: RegExpMatchArray;
}

/** Where a global pattern matches the folded text, as offsets into the text as it was written. */
export function* findFolded(text: string, pattern: RegExp): Generator<Found> {
  const lengths = new Map<string, number>();
  let [written, folded] = [0, 0];
  /** Passes every character that ends by an offset in the folded text, and returns the next one's length. */
  function advanceTo(offset: number): number {
    while (written < text.length) {
      const character = String.fromCodePoint(text.codePointAt(written) ?? 0);
      const length = lengths.get(character) ?? fold(character).length;
      lengths.set(character, length);
      if (folded + length > offset) return character.length;
      written += character.length;
      folded += length;
    }
    return 0;
  }

  let end = 0;
  for (const match of fold(text).matchAll(pattern)) {
    advanceTo(match.index);
    const start = Math.max(end, written);
    const stop = match.index + match[0].length;
    const next = advanceTo(stop);
    // A match may stop inside a character that folds to several, such as a ligature.
    end = folded < stop ? written + next : written;
    if (end > start) yield { start, end, match };
  }
}
