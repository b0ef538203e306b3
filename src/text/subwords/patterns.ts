/** What Rust's `\s` matches. JavaScript's adds U+FEFF and lacks U+0085. */
export const SPACE = String.raw`\p{White_Space}`;

/** What Rust's `\w` matches, for use in a character class. */
export const WORD = String.raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}`;

const IS_SPACE = new RegExp(SPACE, "u");

export function literalPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

// Loops, because a pattern for trailing spaces is quadratic in a run of inner ones.
export function trimStart(text: string): string {
  let start = 0;
  while (start < text.length && IS_SPACE.test(text[start])) start++;
  return text.slice(start);
}

export function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && IS_SPACE.test(text[end - 1])) end--;
  return text.slice(0, end);
}
