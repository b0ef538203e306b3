import { hasHan } from "../characters.ts";
import { classOfChineseWord, simplify } from "./chinese.ts";
import { guessEnglishClass } from "./english.ts";
import { chineseRarity, englishWord, UNKNOWN_RARITY } from "./rarity.ts";
import type { WordClass } from "./word-class.ts";

/** What is known of a spelling, whatever its context. */
export interface Entry {
  readonly isChinese: boolean;
  readonly wordClass: WordClass;
  readonly rarity: number;
}

export function lookUp(spelling: string): Entry {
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
