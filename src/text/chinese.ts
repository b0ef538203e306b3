import { createRequire } from "node:module";
import { lazy } from "../core/lazy.ts";

// Required on first use, so that text without Chinese never pays for the dictionaries.
const require = createRequire(import.meta.url);

const jieba = lazy(() => {
  const { Jieba } = require("@node-rs/jieba") as typeof import("@node-rs/jieba");
  const { dict } = require("@node-rs/jieba/dict") as typeof import("@node-rs/jieba/dict.js");
  return Jieba.withDict(dict);
});

const converter = lazy(() => {
  const { Converter } = require("opencc-js/t2cn") as typeof import("opencc-js/t2cn");
  return Converter({ from: "t", to: "cn" });
});

const unknownPairs = new Map<string, boolean>();

const SAME = 1;
const CHANGES = 2;
const simplifications = new Uint8Array(0x10000);

/** Puts traditional characters into the simplified script. Text without any skips the converter, which is slow. */
export function simplify(text: string): string {
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    simplifications[code] ||= converter()(text[at]) === text[at] ? SAME : CHANGES;
    if (simplifications[code] === CHANGES) return converter()(text);
  }
  return text;
}

/**
 * Cuts runs of Chinese characters (of the Basic Multilingual Plane) into words, and returns the words' lengths.
 * All runs go to jieba in one call, in the simplified script that its dictionary knows.
 */
export function chineseWordLengths(runs: readonly string[]): number[] {
  // A few rare characters simplify to two UTF-16 units, which would move every offset after them.
  const simplified = runs
    .map(simplify)
    .join("，")
    .replace(/[\ud800-\udbff]./g, "〓");
  const lengths: number[] = [];
  for (const word of jieba().cut(simplified, true)) {
    if (isBadGuess(word)) lengths.push(1, 1);
    else if (word !== "，") lengths.push(word.length);
  }
  return lengths;
}

const FUNCTION_CHARACTER = /[同称第的了在是和与将把被对从向为也都就这那我你他她很不]/;

/** jieba guesses new words from stray characters, and so glues function words to their neighbours: 愿同, 俄称. */
function isBadGuess(word: string): boolean {
  if (word.length !== 2 || !FUNCTION_CHARACTER.test(word)) return false;
  let isUnknown = unknownPairs.get(word);
  if (isUnknown === undefined) {
    isUnknown = jieba().cut(word, false).length > 1;
    unknownPairs.set(word, isUnknown);
  }
  return isUnknown;
}
