import { textOptionsOf } from "../core/options.ts";
import { type Aside, asidesOf } from "./asides/asides.ts";
import { NOTHING } from "./asides/rule.ts";
import { STOP } from "./kinds.ts";
import type { TextOptions } from "./options.ts";
import { TokenList, type Tokens } from "./tokens.ts";
import { joinCompounds } from "./words/compounds.ts";
import { Dictionary } from "./words/dictionary.ts";
import { ForeignStopWords } from "./words/languages.ts";
import { joinNegations } from "./words/negation.ts";
import { joinOwnWords } from "./words/new-words.ts";
import { Scanner } from "./words/scanner.ts";
import { termOf } from "./words/terms.ts";
import { Vocabulary } from "./words/vocabulary.ts";

export { CONTENT, FILLER, STOP } from "./kinds.ts";
export type { Tokens } from "./tokens.ts";

/** How an encoder reads: all that it is given. The job that calls it takes out what is not content. */
export const verbatim = ({ stopWords, dictionary }: TextOptions, plainWords = false): TextOptions => ({
  stopWords,
  dictionary,
  keepBoilerplate: true,
  learned: { plainWords },
});

/** Turns texts into term ids with offsets. Each distinct spelling is normalized once. */
export class Analyzer {
  readonly dictionary: Dictionary;
  readonly vocabulary: Vocabulary;
  /** What was set aside in the last text. */
  asides: readonly Aside[] = NOTHING;
  private readonly options: TextOptions;
  /** The user's stop words as sequences of terms, by their first. */
  private readonly stopPhrases = new Map<number, Int32Array[]>();
  private readonly foreignStopWords = new ForeignStopWords();
  private readonly scanner: Scanner;
  private readonly tokens: TokenList;

  constructor(options: TextOptions = {}) {
    const { stopWords = [], dictionary = [] } = options;
    this.options = textOptionsOf(options);
    this.dictionary = new Dictionary(dictionary);
    this.scanner = new Scanner(this.dictionary);
    this.vocabulary = new Vocabulary(this.options);
    this.tokens = new TokenList(this.vocabulary);
    for (const stopWord of stopWords) {
      this.tokens.read(stopWord, this.scanner.scan(stopWord, NOTHING));
      // Context may cut a Chinese entry either way, so it counts both whole and as its parts.
      for (const phrase of [
        this.tokens.view().terms.slice(),
        Int32Array.of(this.vocabulary.terms.idOf(termOf(stopWord.trim()))),
      ]) {
        this.stopPhrases.set(phrase[0], [...(this.stopPhrases.get(phrase[0]) ?? []), phrase]);
      }
    }
  }

  /** Each term seen so far, by id. */
  get terms(): readonly string[] {
    return this.vocabulary.terms.keys;
  }

  /** Each spelling seen so far, by id. */
  get spellings(): readonly string[] {
    return this.vocabulary.spellings.keys;
  }

  /** The tokens of a text that will be compared with others, where a word must be cut alike in all. */
  analyze(text: string): Tokens {
    return this.read(text).view();
  }

  /** The tokens of a text that stands alone: a run that it keeps repeating is a word too, as 大模型 is. */
  analyzeAlone(text: string): Tokens {
    const tokens = this.read(text);
    joinOwnWords(tokens, this.options.learned?.words);
    return tokens.view();
  }

  private read(text: string): TokenList {
    const { tokens } = this;
    this.asides = asidesOf(text, this.options);
    tokens.read(text, this.scanner.scan(text, this.asides));
    if (this.stopPhrases.size > 0) this.markStopPhrases();
    if (this.options.learned?.plainWords) return tokens;
    this.foreignStopWords.mark(tokens);
    joinCompounds(tokens);
    joinNegations(tokens);
    return tokens;
  }

  private markStopPhrases(): void {
    const { terms, kinds } = this.tokens.view();
    for (let at = 0; at < terms.length; at++) {
      for (const phrase of this.stopPhrases.get(terms[at]) ?? []) {
        if (phrase.every((term, i) => terms[at + i] === term)) kinds.fill(STOP, at, at + phrase.length);
      }
    }
  }
}
