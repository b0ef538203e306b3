import { fold } from "./fold.ts";

export interface Search {
  readonly query: string;
  /** For each word or quoted phrase, the source of a pattern over folded text. */
  readonly terms: readonly string[];
  readonly rows: readonly number[];
  /** For each row, whether it is among them. */
  readonly found: readonly boolean[];
}

export interface Searched {
  readonly titles: readonly string[];
  readonly texts: readonly string[];
}

/** Folding costs more than searching, so it is done once, at the first search. */
const foldedTexts = new WeakMap<Searched, string[]>();

/** The documents that hold every word of a query, and every "quoted phrase" as whole words. */
export function searchDocuments(documents: Searched, query: string): Search | undefined {
  const terms = [...fold(query).matchAll(/"([^"]*)"|[^\s"]+/g)]
    .map(([word, phrase]) => (phrase === undefined ? literal(word) : bounded(phrase.trim())))
    .filter(Boolean);
  if (terms.length === 0) return undefined;
  const { titles, texts } = documents;
  // No phrase runs on from a title into its text.
  const folded = foldedTexts.get(documents) ?? texts.map((text, row) => fold(`${titles[row]}\0${text}`));
  foldedTexts.set(documents, folded);
  const patterns = terms.map((term) => new RegExp(term, "u"));
  const found = folded.map((text) => patterns.every((pattern) => pattern.test(text)));
  return { query, terms, found, rows: [...found.keys()].filter((row) => found[row]) };
}

/** The source of a pattern for a whole word, or its plural. */
export function wholeWord(written: string): string {
  const word = fold(written);
  if (!/[a-z]$/.test(word)) return bounded(word);
  const stem = word.replace(/(?<=\w{3})(?:ies|y|(?<!s)s)$/, "");
  const ending = /^(?:ies|y)$/.test(word.slice(stem.length)) ? "(?:y|ies)" : "(?:e?s)?";
  return bounded(word, literal(stem) + ending);
}

const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");

/** A digit, or a letter of a script that parts its words with spaces. */
const SPACED = "[\\d\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}]";
const [SPACED_START, SPACED_END] = [new RegExp(`^${SPACED}`, "u"), new RegExp(`${SPACED}$`, "u")];

/** Keeps a phrase's pattern from matching inside a longer word. Chinese has no spaces, so it matches anywhere. */
function bounded(phrase: string, source = literal(phrase)): string {
  const before = SPACED_START.test(phrase) ? `(?<!${SPACED})` : "";
  return before + source + (SPACED_END.test(phrase) ? `(?!${SPACED})` : "");
}
