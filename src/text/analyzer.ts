import { IntList } from "../core/int-list.ts";
import { Numbering } from "../core/numbering.ts";
import { Dictionary } from "./words/dictionary.ts";
import { Scanner } from "./words/scanner.ts";
import { isStopWord } from "./words/stop-words.ts";
import { termOf } from "./words/terms.ts";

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
  /** The length of all the spellings that it has seen. */
  characters = 0;
  private readonly vocabulary = new Numbering();
  private readonly seen = new Numbering();
  /** The term and the kind of each spelling in turn. */
  private readonly meanings = new IntList();
  private readonly userTerms: ReadonlySet<string>;
  /** The user's stop words as sequences of terms, by their first. */
  private readonly stopPhrases = new Map<number, Int32Array[]>();
  private readonly scanner: Scanner;
  private memory = new Int32Array(0);

  constructor({ stopWords = [], dictionary = [] }: TextOptions = {}) {
    this.dictionary = new Dictionary(dictionary);
    this.scanner = new Scanner(this.dictionary);
    this.userTerms = new Set(dictionary.map((term) => termOf(term.trim())));
    for (const stopWord of stopWords) {
      // Context may cut a Chinese entry either way, so it counts both whole and as its parts.
      for (const phrase of [
        this.analyze(stopWord).terms.slice(),
        Int32Array.of(this.vocabulary.idOf(termOf(stopWord.trim()))),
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
    const spans = this.scanner.scan(text);
    const count = spans.length / 2;
    if (this.memory.length < 5 * count) this.memory = new Int32Array(10 * count);
    const part = (index: number) => this.memory.subarray(index * count, (index + 1) * count);
    const tokens = { spellings: part(0), terms: part(1), kinds: part(2), starts: part(3), ends: part(4) };
    const { spellings, terms, kinds, starts, ends } = tokens;
    for (let at = 0; at < count; at++) {
      starts[at] = spans.at(2 * at);
      ends[at] = spans.at(2 * at + 1);
      spellings[at] = this.seen.idOf(text, starts[at], ends[at]);
    }
    this.learnNewSpellings();
    // In a loop of their own, these reads wait for memory together and not in turn.
    for (let at = 0; at < count; at++) {
      terms[at] = this.meanings.at(2 * spellings[at]);
      kinds[at] = this.meanings.at(2 * spellings[at] + 1);
    }
    if (this.stopPhrases.size > 0) this.markStopPhrases(tokens);
    return tokens;
  }

  private learnNewSpellings(): void {
    const { meanings, seen } = this;
    while (meanings.length < 2 * seen.keys.length) {
      const spelling = seen.keys[meanings.length / 2];
      const term = termOf(spelling);
      this.characters += spelling.length;
      meanings.push(this.vocabulary.idOf(term));
      meanings.push(this.kindOf(term));
    }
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
