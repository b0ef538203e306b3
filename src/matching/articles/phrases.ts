import { spellingOf } from "../../text/words/terms.ts";
import { type Article, USE } from "./article.ts";
import { KIND } from "./terms.ts";

/** Some tokens in a row: those from `from` up to `to`. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

/** Anything longer is a headline or a list. */
const LONGEST_NAME = 4;
const CLITIC = /['’]s?$/;

export const startsWithCapital = ({ text, starts }: Article, token: number) =>
  /\p{Lu}/u.test(text[starts[token]]);

/** What stands between a token and the next. */
export const gapAfter = ({ text, starts, ends }: Article, token: number) =>
  text.slice(ends[token], starts[token + 1]);

/** The name that a token is part of, such as "New Zealand" or "Gulf of Aden"; or else the token alone. */
export function nameAround(article: Article, token: number): Stretch {
  const { text, tokens, starts, ends, terms, uses } = article;
  const isPart = (at: number) =>
    at >= 0 &&
    at < tokens.length &&
    startsWithCapital(article, at) &&
    (uses[tokens[at]] === USE.name || (terms.kinds[tokens[at]] <= KIND.name && standsInProse(article, at)));
  const joins = (at: number) =>
    isPart(at) &&
    isPart(at + 1) &&
    /^(?:[ \u00a0]| of | [A-Z]\. )$/.test(gapAfter(article, at)) &&
    !CLITIC.test(text.slice(starts[at], ends[at]));
  let [from, last] = [token, token];
  while (last - from < LONGEST_NAME && joins(from - 1)) from--;
  while (last - from < LONGEST_NAME && joins(last)) last++;
  return last - from < LONGEST_NAME ? { from, to: last + 1 } : { from: token, to: token + 1 };
}

/** Whether a token is inside a sentence, among words in lower case. A headline's capitals make no name. */
export function standsInProse({ text, starts }: Article, token: number): boolean {
  const before = text.slice(Math.max(0, starts[token] - 60), starts[token]);
  const after = text.slice(starts[token], starts[token] + 80);
  const near = before.slice(before.lastIndexOf("\n") + 1) + after.split("\n", 1)[0];
  return /(?:[\p{L},]| [A-Z]\.) $/u.test(before) && / (?!with |from |over |that |into )\p{Ll}{4}/u.test(near);
}

/** A stretch as it is shown, with its place. */
export function spanOf({ text, starts, ends }: Article, { from, to }: Stretch) {
  const written = text.slice(starts[from], ends[to - 1]).replace(/(?<=.)['’]s?$/, "");
  return { text: spellingOf(written), start: starts[from], end: starts[from] + written.length };
}
