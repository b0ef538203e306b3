import type { ReportDocuments } from "../data.ts";

export interface Search {
  readonly query: string;
  /** A pattern's source for each word or quoted phrase. */
  readonly terms: readonly string[];
  readonly rows: readonly number[];
}

const literal = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");

/** The documents that hold every word and "quoted phrase" of a query, in any case. */
export function searchDocuments({ titles, texts }: ReportDocuments, query: string): Search | undefined {
  const terms = [...query.matchAll(/["“]([^"“”]+)["”]|[^\s"“”]+/g)].map(([word, phrase]) =>
    literal(phrase ?? word),
  );
  if (terms.length === 0) return undefined;
  const patterns = terms.map((term) => new RegExp(term, "i"));
  const holds = (row: number) =>
    patterns.every((pattern) => pattern.test(titles[row]) || pattern.test(texts[row]));
  return { query, terms, rows: [...texts.keys()].filter(holds) };
}

/** A letter of a script that parts its words with spaces. */
const SPACED = "[\\p{Script=Latin}\\p{Script=Cyrillic}\\p{Script=Greek}]";

/** The source of a pattern for a whole word, or its plural. Chinese words match anywhere. */
export function wholeWord(word: string): string {
  const start = new RegExp(`^${SPACED}`, "u").test(word) ? `(?<!${SPACED})` : "";
  if (!new RegExp(`${SPACED}$`, "u").test(word)) return start + literal(word);
  const stem = word.replace(/(?<=\w{3})(?:ies|y|(?<!s)s)$/, "");
  const ending = /^(?:ies|y)$/.test(word.slice(stem.length)) ? "(?:y|ies)" : "(?:e?s)?";
  return `${start}${literal(stem)}${ending}(?!${SPACED})`;
}
