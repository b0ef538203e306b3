/** About what a mail server accepts once compressed, and what a browser searches without a pause. */
const BUDGET = 16_000_000;
const SHORTEST_EXCERPT = 100;

/** The greatest length at which the texts, each cut to it, fit the budget. Infinity if they fit whole. */
export function affordableLength(texts: readonly string[], budget = BUDGET): number {
  const lengths = Uint32Array.from(texts, (text) => text.length).sort();
  for (let at = 0, left = budget; at < lengths.length; left -= lengths[at++]) {
    const share = Math.floor(left / (lengths.length - at));
    if (lengths[at] > share) return Math.max(SHORTEST_EXCERPT, share);
  }
  return Infinity;
}

/** The start of a text, never ending in half a character. */
export function excerpt(text: string, length: number): string {
  if (text.length <= length) return text;
  return text.slice(0, (text.codePointAt(length - 1) ?? 0) > 0xffff ? length - 1 : length);
}
