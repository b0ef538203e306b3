import { createRequire } from "node:module";
import type { WinkMethods } from "wink-nlp";
import { lazy } from "../../core/lazy.ts";
import type { WordClass } from "./word-class.ts";

const require = createRequire(import.meta.url);

const wink = lazy((): WinkMethods => require("wink-nlp")(require("wink-eng-lite-web-model"), ["pos"]));

const CLASS_OF_TAG: Readonly<Record<string, WordClass>> = {
  NOUN: "noun",
  PROPN: "name",
  VERB: "verb",
  ADJ: "adjective",
  ADV: "adverb",
};

/** The class of each word in its context. A word that the tagger cuts up takes the class of its last part. */
export function tagEnglish(words: readonly string[]): WordClass[] {
  const tokens = wink().readDoc(words.join(" ")).tokens();
  const parts = tokens.out();
  const tags = tokens.out(wink().its.pos) as string[];
  let next = 0;
  return words.map((word) => {
    let wordClass: WordClass = "other";
    for (let at = 0; next < parts.length && word.startsWith(parts[next], at); at += parts[next++].length) {
      if (/^[\p{L}\d]/u.test(parts[next])) wordClass = CLASS_OF_TAG[tags[next]] ?? "other";
    }
    return wordClass;
  });
}

/** The class of a word that no list knows, by its ending. */
export function guessEnglishClass(word: string): WordClass {
  if (word.endsWith("ly")) return "adverb";
  if (word.endsWith("ed")) return "participle";
  if (word.endsWith("ing")) return "gerund";
  if (/(?:i[sz]es?|if(?:y|ies))$/.test(word)) return "verb";
  return /(?:al|ic|ive|ous|[ai]ble|less|[ae]r[y]|ear)$/.test(word) ? "adjective" : "noun";
}
