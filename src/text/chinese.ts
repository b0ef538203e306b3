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

export function simplify(text: string): string {
  return converter()(text);
}

/**
 * Cuts runs of Chinese characters (of the Basic Multilingual Plane) into words, and returns the words' lengths.
 * All runs go to jieba in one call, in the simplified script that its dictionary knows.
 */
export function chineseWordLengths(runs: readonly string[]): number[] {
  // A few rare characters simplify to two UTF-16 units, which would move every offset after them.
  const simplified = simplify(runs.join("，")).replace(/[\ud800-\udbff]./g, "〓");
  const lengths: number[] = [];
  for (const word of jieba().cut(simplified, true)) if (word !== "，") lengths.push(word.length);
  return lengths;
}
