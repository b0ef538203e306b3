import type { Writer } from "../encoders/transformer/trainable/writer.ts";

/** Spaces that the tokenizer's splitting would put in, and a writer would not. */
const NEEDLESS_SPACE = new RegExp(
  [
    "(?<=[\\p{sc=Han}\\u3000-\\u303f\\uff00-\\uffef]) | (?=[\\p{sc=Han}\\u3000-\\u303f\\uff00-\\uffef])",
    " (?=[.,!?;:%)\\]])|(?<=[$(\\[]) ",
    "(?<=\\d [.,:]) (?=\\d)",
    " (?=- )|(?<= -) ",
    " (?=' (?:s|t|re|ve|ll|d|m)\\b)|(?<= ') (?=(?:s|t|re|ve|ll|d|m)\\b)",
  ].join("|"),
  "gu",
);

/** Makes a function that turns WordPiece tokens back into text. */
export function speller({ vocabulary, continuation }: Writer): (ids: readonly number[]) => string {
  const tokens = new Map(Object.entries(vocabulary).map(([token, id]) => [id, token]));
  return (ids) =>
    ids
      .map((id) => tokens.get(id) ?? "")
      .map((token) => (token.startsWith(continuation) ? token.slice(continuation.length) : ` ${token}`))
      .join("")
      .replace(NEEDLESS_SPACE, "")
      .replace(/" ([^"]*?)(?: (")|$)/g, '"$1$2')
      .trim();
}

const WORD = /\p{Cased}+/gu;
const FIRST_LETTER = /(?<=^|[.?!] )\p{Cased}/gu;

/** An uncased model writes no capitals, so its text gets those of the original. */
export function casedLike(original: string, text: string): string {
  const inner = original.replace(/(?<=^|[.?!] )\p{Lu}(?=\p{Ll})/gu, (letter) => letter.toLowerCase());
  const spellings = new Map(inner.match(WORD)?.map((word) => [word.toLowerCase(), word]));
  const cased = text.replace(WORD, (word) => spellings.get(word) ?? word);
  return /^\p{Lu}/u.test(original)
    ? cased.replace(FIRST_LETTER, (letter) => letter.toUpperCase()).replace(/\bi\b/g, "I")
    : cased;
}
