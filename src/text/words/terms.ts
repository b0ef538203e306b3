import { hasHan } from "../characters.ts";
import { decodeEntities } from "../markup.ts";
import { simplify } from "./chinese.ts";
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
    .replace(/[\u00ad\u2060]|(?<=\p{sc=Han}) *\r?\n *(?=\p{sc=Han})/gu, "")
    .replace(/\s+/g, " ");
}

/** The key that a word shares with its other spellings: any case, width, Chinese script, number or clitic. */
export function termOf(word: string): string {
  const isPlain = /^\w*$/.test(word);
  const spelling = isPlain ? word : spellingOf(word);
  if (!isPlain && hasHan(spelling)) return simplify(spelling).toLowerCase();
  if (ACRONYMS.has(spelling)) return spelling;
  const bare = isPlain ? word.toLowerCase() : withoutClitic(spelling.toLowerCase());
  if (isStopWord(bare)) return bare;
  // "GPUs" is a plural; "DOS", "iOS" and "AIDS" are not.
  if (word.endsWith("s") && /^[A-Z\d]{2,}s$/.test(spelling)) return bare.slice(0, -1);
  if (spelling.length <= 4 && spelling.endsWith("S")) return bare;
  return stem(IRREGULAR.get(bare) ?? withoutPlural(bare));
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
