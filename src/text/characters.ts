/** The classes of character that the scanner tells apart. Those from LOWER up can stand inside a word. */
export const OTHER = 1;
export const HAN = 2;
/** Letters of other scripts that are written without spaces: kana, Thai, Lao, Khmer, Burmese. */
export const UNSPACED = 3;
/** Half of a character beyond the Basic Multilingual Plane. */
export const SURROGATE = 4;
export const MARK = 5;
export const LOWER = 6;
export const UPPER = 7;
export const DIGIT = 8;

const PATTERNS: readonly (readonly [RegExp, number])[] = [
  [/\p{Cs}/u, SURROGATE],
  [/\p{Script=Han}/u, HAN],
  [/[\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}ーｰﾞﾟ]/u, UNSPACED],
  [/[\p{M}\u00ad\u200b\u200e\u200f\u2060\ufeff]|\u200c|\u200d/u, MARK],
  [/[\p{Lu}\p{Lt}]/u, UPPER],
  [/\p{L}/u, LOWER],
  [/\p{Nd}/u, DIGIT],
];

export function classify(character: string): number {
  return PATTERNS.find(([pattern]) => pattern.test(character))?.[1] ?? OTHER;
}

const classes = new Uint8Array(0x10000);

/** The class of the UTF-16 unit at an index, which is OTHER outside the text. */
export function classAt(text: string, index: number): number {
  return index < 0 || index >= text.length ? OTHER : classOf(text.charCodeAt(index));
}

export function classOf(code: number): number {
  return classes[code] || learnClass(code);
}

function learnClass(code: number): number {
  classes[code] = classify(String.fromCharCode(code));
  return classes[code];
}

export function hasHan(text: string): boolean {
  return /\p{Script=Han}/u.test(text);
}

/** Words in a row, with Chinese commas if any of them is Chinese. */
export function listOf(words: readonly string[]): string {
  return words.join(words.some(hasHan) ? "、" : ", ");
}

/** Turns full-width letters, digits and the signs that stand in words into ASCII. Offsets do not move. */
export function narrow(text: string): string {
  return text.replace(/[０-９Ａ-Ｚａ-ｚ＃％＆＇＋－．／＠＿]/g, (wide) =>
    String.fromCharCode(wide.charCodeAt(0) - 0xfee0),
  );
}

/** About how many columns a text fills, where a Chinese character takes two. */
export function widthOf(text: string): number {
  let width = text.length;
  for (let at = 0; at < text.length; at++) if (text.charCodeAt(at) >= 0x2e80) width++;
  return width;
}
