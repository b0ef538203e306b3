import { readFileSync } from "node:fs";
import { lazy } from "../../core/lazy.ts";
import { scramble } from "../../core/random.ts";
import { addTermVector, rarityOf } from "../../encoders/built-in/term-vectors.ts";
import { hashOf } from "../../encoders/built-in/word-table.ts";
import { hasHan } from "../../text/characters.ts";
import type { TextOptions } from "../../text/options.ts";
import { Lexicon } from "../../text/words/lexicon.ts";

/** Only the table's leading dimensions are read, which halves the time. */
export const MEANINGS = 96;

/** What the built-in table knows of a term. */
export interface Word {
  readonly key: number;
  /** By its rank on the web and in books, where news words are commoner than in the lexicon's film subtitles. */
  readonly rarity: number;
  readonly vector: Float32Array;
  /** What it shares with related words: its first four letters, twice, or its first and last Chinese character. */
  readonly head: number;
  readonly tail: number;
}

/** Thirty bits, which V8 holds without a box. Two long articles share a key by chance in one pair of a thousand. */
export const keyOf = (term: string) => scramble(hashOf(term)) >>> 2;

/** Words are read singly, so that "magnitude 6.1" meets "6.1-magnitude", and "guilty" meets "not guilty". */
export const lexiconFor = ({ stopWords, dictionary }: TextOptions) =>
  Lexicon.for({ stopWords, dictionary, learned: { plainWords: true } });

/** A headline's "slams" and a body's "slammed" are one word. */
function stemOf(term: string): string {
  const stem = term.replace(/(?:([bdgmnpt])\1)?(?:ing|ed)$|e$/, "$1");
  return stem.length > 3 ? stem : term;
}

/** Written by scripts/matchers/news-terms.js. */
export const newsTerms = lazy(
  () =>
    new Map<number, number>(
      JSON.parse(readFileSync(new URL("../../../models/news-terms.json", import.meta.url), "utf8")),
    ),
);

/** Less than 1 for a term such as "Senate" or 记者, which is in the news every day and so tells events apart poorly. */
export const newsFactorOf = (key: number) => newsTerms().get(key) ?? 1;

const WORDS_PER_BLOCK = 1024;
const glossaries = new WeakMap<Lexicon, (term: number) => Word>();

/** Looks up the terms of a lexicon by their numbers, each only once. */
export function glossaryOf(lexicon: Lexicon): (term: number) => Word {
  const glossary = glossaries.get(lexicon) ?? newGlossary(lexicon);
  glossaries.set(lexicon, glossary);
  return glossary;
}

function newGlossary({ analyzer }: Lexicon): (term: number) => Word {
  const words: (Word | undefined)[] = [];
  let [block, used] = [new Float32Array(0), 0];
  function lookUp(term: string): Word {
    if (used + MEANINGS > block.length) [block, used] = [new Float32Array(WORDS_PER_BLOCK * MEANINGS), 0];
    addTermVector(term, 1, block, used, MEANINGS);
    used += MEANINGS;
    const stem = stemOf(term);
    const [head, tail] = hasHan(stem)
      ? [stem[0], stem[stem.length - 1]]
      : [stem.slice(0, 4), stem.slice(0, 4)];
    const vector = block.subarray(used - MEANINGS, used);
    return { key: keyOf(stem), rarity: rarityOf(term), vector, head: keyOf(head), tail: keyOf(tail) };
  }
  return (term) => {
    while (words.length <= term) words.push(undefined);
    words[term] ??= lookUp(analyzer.terms[term]);
    return words[term];
  };
}
