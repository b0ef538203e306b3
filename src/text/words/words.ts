import { classAt, classify, classOf, DIGIT, LOWER, MARK, OTHER, SURROGATE, UPPER } from "../characters.ts";
import { decodeEntities, entityLength } from "../markup.ts";

export const SPACE = 0x20;

/** The end of the letters, digits and marks that stand from `start` on. */
export function lettersEnd(text: string, start: number, limit: number): number {
  let end = start;
  while (end < limit && classOf(text.charCodeAt(end)) >= MARK) end++;
  return end;
}

/** The end of the word that starts at `start`, in a script that is written with spaces. */
export function wordEnd(text: string, start: number, limit: number): number {
  let end = start;
  for (;;) {
    end = lettersEnd(text, end, limit);
    if (end >= limit || text.charCodeAt(end) === SPACE) return Math.min(end, limit);
    const letter = longLetterLength(text, end);
    if (letter > 0) {
      end += letter;
      continue;
    }
    const wrapped = wrapLength(text, end);
    if (wrapped > 0) {
      end += wrapped;
      continue;
    }
    if (isElision(text, start, end)) return Math.min(end + 1, limit);
    const entity = text[end] === "&" ? entityLength(text, end) : 0;
    const sign = entity > 0 ? decodeEntities(text.slice(end, end + entity)) : text[end];
    const next = end + (entity || 1);
    if (next >= limit || !joins(sign, text, end - 1, next)) break;
    end = next;
  }
  return Math.min(end + suffixLength(text, start, end), limit);
}

const WRAP = /(?<=\p{L}\p{Ll})[-‐]\r?\n[ \t]{0,8}(?=\p{Ll}{2})(?!(?:and|or) )/uy;

/** The length of a hyphen and a line break inside a word, or 0. */
function wrapLength(text: string, index: number): number {
  if (text[index + 1] !== "\n" && text[index + 1] !== "\r") return 0;
  WRAP.lastIndex = index;
  return WRAP.test(text) ? WRAP.lastIndex - index : 0;
}

/** Whether a word so far is an article or pronoun of French, Italian or Catalan before a vowel, as in "l'école". */
function isElision(text: string, start: number, end: number): boolean {
  if ((text[end] !== "'" && text[end] !== "’") || !/[aeiouhàâéèêëîïôöœùû]/i.test(text[end + 1] ?? ""))
    return false;
  return /^(?:[cdjlmnst]|(?:jus|lors|puis)?qu|un|(?:[dn]e|d?a|su)ll|quest)$/i.test(text.slice(start, end));
}

/** The length of a letter that takes several UTF-16 units, as `&eacute;` or `𝐀` does, or 0. */
export function longLetterLength(text: string, index: number): number {
  const length = text[index] === "&" ? entityLength(text, index) : classAt(text, index) === SURROGATE ? 2 : 0;
  if (length === 0) return 0;
  const letter = decodeEntities(text.slice(index, index + length));
  return letter.length <= 2 && classify(letter) >= LOWER ? length : 0;
}

/** Whether a sign between two characters keeps them in one word. */
function joins(sign: string, text: string, beforeIndex: number, afterIndex: number): boolean {
  const before = classAt(text, beforeIndex);
  const after = classAt(text, afterIndex);
  if (after < LOWER) return false;
  switch (sign) {
    case "-":
    case "‐":
    case "‑":
    case "_":
      return true;
    case "'":
    case "’":
      return after !== DIGIT;
    case "&":
      return before === UPPER && after === UPPER;
    case ",":
      return before === DIGIT && /^\d{3}(?!\d)/.test(text.slice(afterIndex, afterIndex + 4));
    case ".":
      // "Node.js", "ASP.NET" and "3.5", but not a missing space as in "the end.Next".
      return !(after === UPPER && classAt(text, afterIndex + 1) === LOWER);
    default:
      return false;
  }
}

/** The signs that close a word such as "C++", "C#", "3.5%" or "U.S.". */
function suffixLength(text: string, start: number, end: number): number {
  const last = classAt(text, end - 1);
  switch (text[end]) {
    case "%":
      return last === DIGIT ? 1 : 0;
    case "+":
      return last !== DIGIT && text[end + 1] === "+" ? 2 : 0;
    case "#":
      return end - start === 1 && last !== DIGIT && classAt(text, end + 1) !== LOWER ? 1 : 0;
    case ".":
      return end - start > 2 && text[end - 2] === "." && last !== DIGIT && last !== OTHER ? 1 : 0;
    default:
      return 0;
  }
}
