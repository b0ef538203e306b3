import { createRequire } from "node:module";
import { lazy } from "../../core/lazy.ts";
import type { WordClass } from "./word-class.ts";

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

/** Simplifies without moving any offset: a few rare characters would otherwise become two UTF-16 units. */
export function simplifyInPlace(text: string): string {
  const simplified = simplify(text);
  if (simplified === text) return text;
  const originals = [...text];
  return [...simplified]
    .map((character, at) => (character.length === originals[at].length ? character : originals[at]))
    .join("");
}

const codesOf = (characters: string) => Array.from(characters, (character) => character.charCodeAt(0));
const [SEPARATOR, BIG, PREFIX, ...SUFFIXES] = codesOf("，大非区者");

/** jieba does not know these Cantonese function words, and would glue them to their neighbours. A sign stays apart. */
const CANTONESE = /[嘅咗啲哋喺佢嗰嘢嚟冇唔咁噉嘞喎㗎啩咩乜]|(?<![關关聯联維维干])係(?![數数])/g;

/**
 * Cuts runs of Chinese characters (of the Basic Multilingual Plane) into words, and returns the words' lengths.
 * All runs go to jieba in one call, in the simplified script that its dictionary knows.
 */
export function chineseWordLengths(runs: readonly string[]): number[] {
  const simplified = runs.map((run) => simplifyInPlace(run.replace(CANTONESE, "、"))).join("，");
  const lengths: number[] = [];
  let at = 0;
  let previous = 0;
  for (const { length } of jieba().cut(simplified, true)) {
    const code = simplified.charCodeAt(at);
    // These affixes are stop words alone, and 非物质 or 大湾区 must not lose them.
    const attaches =
      previous === 1
        ? length > 1 && simplified.charCodeAt(at - 1) === PREFIX
        : previous > 1 && length === 1 && SUFFIXES.includes(code);
    if (attaches) lengths[lengths.length - 1] += length;
    else if (length === 2 && isBadGuess(code, simplified.charCodeAt(at + 1))) lengths.push(1, 1);
    else if (length === 4 && VERDICTS.includes(simplified.slice(at + 2, at + 4))) lengths.push(2, 2);
    else if (length === 1 && previous === 2 && isCutShort(simplified, at) && lengths.at(-1) === 2)
      lengths.splice(-1, 1, 1, 2);
    else if (code !== SEPARATOR) lengths.push(length);
    at += length;
    previous = length;
  }
  return lengths;
}

/** The dictionary has 味道不好 and its like as idioms, which would hide their subjects. */
const VERDICTS = ["不好", "不错"];

/** Whether a lone character belongs with the one before it, which a negator has taken: 不准/时. */
function isCutShort(text: string, index: number): boolean {
  if (text[index - 2] !== "不") return false;
  const pair = text.slice(index - 1, index + 1);
  return /好[用闻穿找]|靠谱/.test(pair) || (!/^[太很够]|了$/.test(pair) && isKnown(pair));
}

const FUNCTION_CHARACTERS = new Uint8Array(0x10000);
for (const code of codesOf("同称第的了在是和与将把被对从向为也都就这那我你他她很不没但据去有又还要给让"))
  FUNCTION_CHARACTERS[code] = 1;
const unknownPairs = new Map<number, boolean>();

/** jieba guesses new words from stray characters, and so glues function words to their neighbours: 愿同, 俄称. */
function isBadGuess(first: number, second: number): boolean {
  if (!FUNCTION_CHARACTERS[first] && !FUNCTION_CHARACTERS[second] && second !== BIG) return false;
  const pair = (first << 16) | second;
  let isUnknown = unknownPairs.get(pair);
  if (isUnknown === undefined) {
    isUnknown = !isKnown(String.fromCharCode(first, second));
    unknownPairs.set(pair, isUnknown);
  }
  return isUnknown;
}

const isKnown = (word: string) => jieba().cut(word, false).length === 1;

/** What one word denies, as 不划算 does 划算 and 不太好 does 好. 不错 and 不少 deny nothing. */
export function negatedWordIn(word: string): string | undefined {
  const rest = /^[不没](?![错少久同幸安良平满得]|够$|想到|好意思)[太很够]?(.+)/.exec(word)?.[1];
  if (!rest) return undefined;
  if (rest.length > 1) return isKnown(rest) || !isKnown(word) ? rest : undefined;
  return /[好大小多用值]/.test(rest) || classOfChineseWord(rest) === "adjective" ? rest : undefined;
}

/** jieba's own tokens and tags, punctuation included. */
export function jiebaTags(text: string): { word: string; tag: string }[] {
  return jieba().tag(text, true);
}

const CLASS_OF_TAG: readonly (readonly [RegExp, WordClass])[] = [
  [/^(?:nr|ns|nt|nz|j)/, "name"],
  [/^(?:vn|an)$/, "nounOrVerb"],
  [/^(?:n|l|s)/, "noun"],
  [/^v/, "verb"],
  [/^(?:d|ad)/, "adverb"],
  [/^[abiz]/, "adjective"],
];

/** jieba's dictionary has one tag a word. A word that it lacks is most likely a name. */
export function classOfChineseWord(word: string): WordClass {
  const parts = jieba().tag(word, false);
  if (parts.length > 1) return "name";
  return CLASS_OF_TAG.find(([pattern]) => pattern.test(parts[0].tag))?.[1] ?? "other";
}
