import { lazy } from "../../core/lazy.ts";
import { STOP } from "../kinds.ts";
import type { TokenList } from "../tokens.ts";
import { englishWord } from "./rarity.ts";
import { ENGLISH, MAYBE_FOREIGN } from "./roles.ts";
import { stopWordLists } from "./stop-words.ts";

/** The languages whose lists have each word. Chinese and Japanese are known by their scripts. */
const languagesOfWord = lazy(() => {
  const all = new Map<string, string[]>();
  for (const [language, words] of Object.entries(stopWordLists())) {
    if (language === "en" || language === "zh" || language === "ja") continue;
    for (const word of words) if (!all.get(word)?.push(language)) all.set(word, [language]);
  }
  return all;
});

/** English prose has more stop words than this, and other languages seem to have fewer. */
const ENGLISH_SHARE = 0.3;
/** A language's stop words are at least this share of a text in it. */
const LEAST_SHARE = 0.15;
/** "Die", "man" and "war" are commoner in English than this, and so are no sign of German. */
const COMMON_IN_ENGLISH = 6.5;
/** So many tokens are enough to tell a text's language. */
const JUDGED = 60;
const NONE: readonly string[] = [];

/** Finds the language whose stop words a text has most of, and marks them. */
export class ForeignStopWords {
  /** By spelling. */
  private readonly languages: (readonly string[] | undefined)[] = [];

  mark(tokens: TokenList): void {
    if (!(tokens.roles & MAYBE_FOREIGN)) return;
    let [english, others] = [0, 0];
    for (let at = 0; at < Math.min(tokens.length, JUDGED); at++) {
      if (tokens.has(at, ENGLISH)) english++;
      else if (tokens.has(at, MAYBE_FOREIGN)) others++;
    }
    if (others < 2 || english >= ENGLISH_SHARE * (english + others)) return;
    const language = this.languageOf(tokens, Math.max(english + 1, LEAST_SHARE * (english + others)));
    for (let at = 0; language && at < tokens.length; at++)
      if (this.languagesAt(tokens, at).includes(language)) tokens.kinds[at] = STOP;
  }

  private languageOf(tokens: TokenList, least: number): string | undefined {
    const votes = new Map<string, string[]>();
    for (let at = 0; at < Math.min(tokens.length, JUDGED); at++) {
      for (const language of this.languagesAt(tokens, at)) {
        const words = votes.get(language) ?? [];
        votes.set(language, words);
        words.push(tokens.spelling(at));
      }
    }
    let best: string | undefined;
    for (const [language, words] of votes) {
      if (words.length >= least && isTelling(words, tokens.text))
        [best, least] = [language, words.length + 1];
    }
    return best;
  }

  private languagesAt(tokens: TokenList, at: number): readonly string[] {
    if (!tokens.has(at, ENGLISH | MAYBE_FOREIGN)) return NONE;
    const { languages } = this;
    const id = tokens.spellings[at];
    while (languages.length <= id) languages.push(undefined);
    if (!languages[id]) {
      const spelling = tokens.spelling(at);
      const isAcronym = /^[A-Z]{2,}$/.test(spelling);
      languages[id] = (!isAcronym && languagesOfWord().get(spelling.toLowerCase())) || NONE;
    }
    return languages[id];
  }
}

/** One word may be chance, as in "os update", unless English lacks some of the text's letters. */
function isTelling(words: readonly string[], text: string): boolean {
  const telling = [...new Set(words)].filter(
    (word) => (englishWord(word.toLowerCase())?.rarity ?? Infinity) > COMMON_IN_ENGLISH,
  );
  const isAllNames = telling.every((word) => /^[A-Z]/.test(word));
  return /[\u00c0-\u1fff\uac00-\ud7af]/.test(text) ? telling.length > 0 : telling.length > 1 && !isAllNames;
}
