import { textOptionsOf } from "../../core/options.ts";
import { Analyzer } from "../analyzer.ts";
import type { TextOptions } from "../options.ts";
import type { Entry } from "./entry.ts";

export type { Entry };

/** A lexicon is replaced once it has learnt this much, so that an endless stream takes flat memory. */
const MOST = { spellings: 200_000, characters: 8_000_000 };

/** An analyzer that remembers what it has looked up. Nothing that it returns depends on what it saw before. */
export class Lexicon {
  private static current: { options: TextOptions; lexicon: Lexicon } | undefined;

  /** This thread's lexicon for the options. All jobs share it, to look each word up once. */
  static for(given: TextOptions): Lexicon {
    const { current } = Lexicon;
    const options = textOptionsOf(given);
    const serves = current && readAlike(current.options, options) && current.lexicon.hasRoom();
    Lexicon.current = { options, lexicon: serves ? current.lexicon : new Lexicon(options) };
    return Lexicon.current.lexicon;
  }

  readonly analyzer: Analyzer;
  private readonly most: typeof MOST;

  private constructor(options: TextOptions) {
    this.analyzer = new Analyzer(options);
    // The user's stop words are in it from the start.
    const { spellings, characters } = this.analyzer.vocabulary;
    this.most = {
      spellings: spellings.keys.length + MOST.spellings,
      characters: characters + MOST.characters,
    };
  }

  private hasRoom(): boolean {
    const { spellings, characters } = this.analyzer.vocabulary;
    return spellings.keys.length < this.most.spellings && characters < this.most.characters;
  }

  entryOf(spelling: number): Entry {
    return this.analyzer.vocabulary.entryOf(spelling);
  }
}

function readAlike(a: TextOptions, b: TextOptions): boolean {
  return (
    !a.keepBoilerplate === !b.keepBoilerplate &&
    !a.learned?.plainWords === !b.learned?.plainWords &&
    areEqual(a.stopWords, b.stopWords) &&
    areEqual(a.dictionary, b.dictionary) &&
    areEqual(a.learned?.words, b.learned?.words) &&
    areEqual(a.learned?.boilerplate, b.learned?.boilerplate)
  );
}

/** Options are frozen copies by now, so a list that is the same object has not changed. */
function areEqual<T>(a: readonly T[] = [], b: readonly T[] = []): boolean {
  return a === b || (a.length === b.length && a.every((item, at) => item === b[at]));
}
