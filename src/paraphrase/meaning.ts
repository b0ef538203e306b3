/** What a paraphrase must keep of its original. A model's own scores hardly notice a lost "not" or another number. */
import { tokenize } from "../text/tokenize.ts";

const NEGATION =
  /\b(?:not|no|never|cannot|unable|\w+n['’]t|(?:do|does|did|is|ca|wo)nt)\b|[不没沒未]|[无無]法/giu;
/** 是不是 and 有没有 ask, and deny nothing. */
const EITHER_OR = /(\p{sc=Han})[不没沒]\1/gu;
const QUESTION_WORD = /\b(?:what|which|who|when|where|why|how)\b|[什甚][么麼]|如何|多少|[怎咋啥哪谁誰几幾]/iu;
const NUMBER = /\d+/g;

const factsOf = (text: string) => {
  const plain = text.normalize("NFKC").replace(EITHER_OR, "");
  return JSON.stringify([plain.search(NEGATION) >= 0, plain.match(NUMBER)?.sort()]);
};

export function keepsFacts(original: string, text: string): boolean {
  return factsOf(original) === factsOf(text) && (QUESTION_WORD.test(text) || !QUESTION_WORD.test(original));
}

/** The words that carry a text's meaning. */
export function keyWordsOf(text: string): string[] {
  const words = tokenize(text).flatMap(({ text, stop }) => (stop ? [] : text.replace(NEGATION, "")));
  return [...words, ...(text.replace(EITHER_OR, "").match(NEGATION) ?? [])];
}

/** A word or phrase said twice running, or "a" before a vowel. */
const SLIP = /\b(\w+(?: \w+)*) \1\b|(\p{sc=Han}+)\2|\ba [aeio]/giu;

export function hasNewSlip(original: string, text: string): boolean {
  return (text.match(SLIP) ?? []).some((slip) => !original.toLowerCase().includes(slip.toLowerCase()));
}
