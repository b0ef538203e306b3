import { IntList } from "../core/int-list.ts";
import { Numbering } from "../core/numbering.ts";
import { Dictionary } from "./dictionary.ts";
import { Scanner } from "./scanner.ts";
import { isStopWord } from "./stop-words.ts";
import { termOf } from "./terms.ts";

export interface TextOptions {
  /** Words or phrases to ignore, besides the built-in stop words. */
  readonly stopWords?: readonly string[];
  /** Terms to keep whole, spaces and symbols included. */
  readonly dictionary?: readonly string[];
}

/** A word that can say what a text is about. */
export const CONTENT = 0;
export const STOP = 1;
/** A number, a lone letter or an overlong string: a token, but no subject. */
export const FILLER = 2;

/** Anything longer is encoded data rather than a word. */
const LONGEST_WORD = 64;

/** The tokens of one text, as parallel arrays that the analyzer's next call overwrites. */
export interface Tokens {
  readonly spellings: Int32Array;
  readonly terms: Int32Array;
  readonly kinds: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

/** Turns texts into term ids with offsets. Each distinct spelling is normalized once. */
export class Analyzer {
  readonly dictionary: Dictionary;
  private readonly vocabulary = new Numbering();
  private readonly seen = new Numbering();
  private readonly termOfSpelling: number[] = [];
  private readonly kindOfTerm: number[] = [];
  private readonly userTerms: ReadonlySet<string>;
  /** The user's stop words as sequences of terms, by their first. */
  private readonly stopPhrases = new Map<number, Int32Array[]>();
  private readonly scanner: Scanner;
  private readonly lists = Array.from({ length: 5 }, () => new IntList());

  constructor({ stopWords = [], dictionary = [] }: TextOptions = {}) {
    this.dictionary = new Dictionary(dictionary);
    this.scanner = new Scanner(this.dictionary);
    this.userTerms = new Set(dictionary.map((term) => termOf(term.trim())));
    for (const stopWord of stopWords) {
      // Context may cut a Chinese entry either way, so it counts both whole and as its parts.
      for (const phrase of [
        this.analyze(stopWord).terms.slice(),
        Int32Array.of(this.termOfSpelling[this.learn(stopWord.trim())]),
      ]) {
        this.stopPhrases.set(phrase[0], [...(this.stopPhrases.get(phrase[0]) ?? []), phrase]);
      }
    }
  }

  /** Each term seen so far, by id. */
  get terms(): readonly string[] {
    return this.vocabulary.keys;
  }

  /** Each spelling seen so far, by id. */
  get spellings(): readonly string[] {
    return this.seen.keys;
  }

  isUserTerm(spelling: string): boolean {
    return this.userTerms.size > 0 && this.userTerms.has(termOf(spelling));
  }

  analyze(text: string): Tokens {
    const [spellings, terms, kinds, starts, ends] = this.lists;
    for (const list of this.lists) list.length = 0;
    this.scanner.scan(text, (start, end) => {
      const spelling = this.learn(text, start, end);
      const term = this.termOfSpelling[spelling];
      spellings.push(spelling);
      terms.push(term);
      kinds.push(this.kindOfTerm[term]);
      starts.push(start);
      ends.push(end);
    });
    const tokens = {
      spellings: spellings.view(),
      terms: terms.view(),
      kinds: kinds.view(),
      starts: starts.view(),
      ends: ends.view(),
    };
    if (this.stopPhrases.size > 0) this.markStopPhrases(tokens);
    return tokens;
  }

  /** Returns the id of a spelling, which it normalizes if it is new. */
  private learn(text: string, start = 0, end = text.length): number {
    const spelling = this.seen.idOf(text, start, end);
    if (spelling === this.termOfSpelling.length) {
      const term = termOf(this.seen.keys[spelling]);
      const id = this.vocabulary.idOf(term);
      if (id === this.kindOfTerm.length) this.kindOfTerm.push(this.kindOf(term));
      this.termOfSpelling.push(id);
    }
    return spelling;
  }

  private kindOf(term: string): number {
    if (this.userTerms.has(term)) return CONTENT;
    if (isStopWord(term)) return STOP;
    const isLoneLetter = term.length === 1 && term < "\u2e80";
    return isLoneLetter || term.length > LONGEST_WORD || !/\p{L}/u.test(term) ? FILLER : CONTENT;
  }

  private markStopPhrases({ terms, kinds }: Tokens): void {
    for (let at = 0; at < terms.length; at++) {
      for (const phrase of this.stopPhrases.get(terms[at]) ?? []) {
        if (phrase.every((term, i) => terms[at + i] === term)) kinds.fill(STOP, at, at + phrase.length);
      }
    }
  }
}
