import { hasHan } from "../characters.ts";
import { decodeEntities } from "../markup.ts";
import { negatedWordIn, simplify } from "./chinese.ts";
import { englishWord } from "./rarity.ts";
import { isStopWord } from "./stop-words.ts";

/** Acronyms that would be stop words in lower case. */
const ACRONYMS = new Set(["US", "IT", "WHO"]);

const IRREGULAR = new Map(
  Object.entries({
    analyses: "analysis",
    buses: "bus",
    children: "child",
    crises: "crisis",
    criteria: "criterion",
    feet: "foot",
    gases: "gas",
    indices: "index",
    matrices: "matrix",
    men: "man",
    mice: "mouse",
    news: "news",
    phenomena: "phenomenon",
    teeth: "tooth",
    "u.s": "US",
    vertices: "vertex",
    wives: "wife",
    women: "woman",
  }),
);

/** A word as it should be shown: entities decoded, full-width forms narrowed, invisible marks removed. */
export function spellingOf(word: string): string {
  if (/^[\w.\u4e00-\u9fff-]*(?: [\w.-]+)*$/.test(word)) return word;
  return decodeEntities(word)
    .normalize("NFKC")
    .replace(INVISIBLE, "")
    .replace(/(?<!\p{L})(\p{L}+)[-‐]\r?\n[ \t]*(\p{Ll}+)/gu, mendHyphen)
    .replace(/\s+/g, " ");
}

/** The joiners are part of the spelling in Persian and in India's scripts. */
const INVISIBLE =
  /[\u00ad\u200b\u200e\u200f\u2060\ufeff]|(?<![\u0600-\u0dff])(?:\u200c|\u200d)|(?<=\p{sc=Han}) *\r?\n *(?=\p{sc=Han})/gu;

/** A hyphen at the end of a line stays only between two words that make no third, as in "well-known". */
function mendHyphen(_: string, head: string, tail: string): string {
  const isWord = (word: string) => englishWord(word.toLowerCase()) !== undefined;
  return !isWord(head + tail) && isWord(head) && isWord(tail) ? `${head}-${tail}` : head + tail;
}

const NOT = "¬";

/** The term of a word that is negated, however that was put. */
export const negated = (term: string) => NOT + term;
export const isNegated = (term: string) => term.startsWith(NOT);

/** The plain word in a negated or compound term: "clean" in "¬clean", 小米 in 小米14, a surname in a full name. */
export function coreOf(term: string): string | undefined {
  if (isNegated(term)) return term.slice(NOT.length);
  const found =
    /^(\S+) (?:[a-z]|[\d.]+)$|^([\u3400-\u9fff]{2,})(?:[a-z]|[\d.]+)$|·([\u3400-\u9fff]{2,})$/.exec(term);
  return found ? (found[1] ?? found[2] ?? found[3]) : undefined;
}

/** The key that a word shares with its other spellings: any case, width, Chinese script, number or clitic. */
export function termOf(word: string): string {
  const isPlain = /^\w*$/.test(word);
  const spelling = isPlain ? word : spellingOf(word);
  if (!isPlain && hasHan(spelling))
    return chineseTerm(
      simplify(spelling)
        .toLowerCase()
        .replace(/(?<=^[a-z]) /, ""),
    );
  if (ACRONYMS.has(spelling)) return spelling;
  const bare = isPlain ? word.toLowerCase() : withoutClitic(spelling.toLowerCase());
  if (isStopWord(bare)) return bare;
  if (bare.endsWith("nt") && NOT_WITHOUT_APOSTROPHE.test(bare)) return "not";
  const model = bare[bare.length - 1] <= "9" ? /^([a-z]{4,})(\d{1,3})$/.exec(bare) : null;
  if (model) return `${termOf(model[1])} ${model[2]}`;
  // "GPUs" is a plural; "DOS", "iOS" and "AIDS" are not.
  if (word.endsWith("s") && /^[A-Z\d]{2,}s$/.test(spelling)) return bare.slice(0, -1);
  if (spelling.length <= 4 && spelling.endsWith("S")) return bare;
  return stem(IRREGULAR.get(bare) ?? withoutPlural(bare));
}

const NOT_WITHOUT_APOSTROPHE = /^(?:do|does|did|is|are|was|were|has|have|had|ca|wo|could|would|should|ai)nt$/;

function chineseTerm(word: string): string {
  const denied = negatedWordIn(word);
  return denied && !isStopWord(word) ? negated(denied) : word;
}

function withoutClitic(word: string): string {
  const typed = word.replaceAll("’", "'").replaceAll("‐", "-");
  return typed.endsWith("n't") ? "not" : typed.replace(/(?<=.)(?:'(?:s|d|m|ll|re|ve)|\.)$/, "");
}

function withoutPlural(word: string): string {
  return word.length > 3 && word.endsWith("s") && /[a-hk-rtv-z]/.test(word[word.length - 2])
    ? word.slice(0, -1)
    : word;
}

/** "Cities" and "movies" have lost their s, and no rule tells what is left apart; so both endings give one stem. */
function stem(word: string): string {
  if (word.length <= 3 || !word.endsWith("e")) return word;
  if (word.endsWith("ie")) return `${word.slice(0, -2)}y`;
  return /(?:[xz]|[cs]h|...[so])e$/.test(word) ? word.slice(0, -1) : word;
}
