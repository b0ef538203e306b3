import { Analyzer, type TextOptions } from "../analyzer.ts";
import { hasHan } from "../characters.ts";
import { classOfChineseWord, simplify } from "./chinese.ts";
import { guessEnglishClass } from "./english.ts";
import { chineseRarity, englishWord, UNKNOWN_RARITY } from "./rarity.ts";
import { spellingOf } from "./terms.ts";
import type { WordClass } from "./word-class.ts";

/** What is known of a spelling, whatever its context. */
export interface Entry {
  readonly isChinese: boolean;
  readonly wordClass: WordClass;
  readonly rarity: number;
}

/** A lexicon is replaced once it has learnt this much, so that an endless stream takes flat memory. */
const MOST = { spellings: 200_000, characters: 8_000_000 };

/** An analyzer that remembers what it has looked up. Nothing that it returns depends on what it saw before. */
export class Lexicon {
  private static current: (TextOptions & { lexicon: Lexicon }) | undefined;

  /** This thread's lexicon for the options. All jobs share it, to look each word up once. */
  static for({ stopWords, dictionary }: TextOptions): Lexicon {
    const { current } = Lexicon;
    const serves =
      current &&
      areEqual(current.stopWords, stopWords) &&
      areEqual(current.dictionary, dictionary) &&
      current.lexicon.hasRoom();
    Lexicon.current = {
      stopWords,
      dictionary,
      lexicon: serves ? current.lexicon : new Lexicon({ stopWords, dictionary }),
    };
    return Lexicon.current.lexicon;
  }

  readonly analyzer: Analyzer;
  /** By spelling. */
  private readonly entries: (Entry | undefined)[] = [];
  private readonly most: typeof MOST;

  private constructor(options: TextOptions) {
    this.analyzer = new Analyzer(options);
    // The user's stop words are in it from the start.
    const { spellings, characters } = this.analyzer;
    this.most = { spellings: spellings.length + MOST.spellings, characters: characters + MOST.characters };
  }

  private hasRoom(): boolean {
    const { analyzer, most } = this;
    return analyzer.spellings.length < most.spellings && analyzer.characters < most.characters;
  }

  entryOf(spelling: number): Entry {
    const { entries, analyzer } = this;
    while (entries.length <= spelling) entries.push(undefined);
    let entry = entries[spelling];
    if (!entry) {
      const word = analyzer.spellings[spelling];
      entry = lookUp(spellingOf(word));
      if (analyzer.isUserTerm(word)) entry = { ...entry, wordClass: "name" };
      entries[spelling] = entry;
    }
    return entry;
  }
}

/** Options are frozen copies by now, so a list that is the same object has not changed. */
function areEqual(a: readonly string[] = [], b: readonly string[] = []): boolean {
  return a === b || (a.length === b.length && a.every((word, at) => word === b[at]));
}

function lookUp(spelling: string): Entry {
  if (hasHan(spelling)) {
    const word = simplify(spelling);
    return {
      isChinese: true,
      wordClass: classOfChineseWord(word),
      rarity: chineseRarity(word) ?? UNKNOWN_RARITY,
    };
  }
  const word = spelling.toLowerCase().replace(/['’]s$/, "");
  const head = word.slice(word.lastIndexOf("-") + 1);
  const isCode = /.\p{Lu}|\p{L}.*\d/u.test(spelling) && !/-\p{L}\p{Ll}+$/u.test(spelling);
  const wordClass = isCode ? "name" : (englishWord(head)?.wordClass ?? guessEnglishClass(head));
  return { isChinese: false, wordClass, rarity: englishWord(word)?.rarity ?? UNKNOWN_RARITY };
}
