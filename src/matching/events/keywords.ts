import { type Article, USE } from "../articles/article.ts";
import { tellsWhen } from "../articles/dates.ts";
import { gapAfter, nameAround, type Stretch, spanOf } from "../articles/phrases.ts";
import type { Archive } from "./archive.ts";

const KEYWORDS = 8;
const LONGEST_PHRASE = 3;

/** A term among some articles, with the first of them that leads with it. */
interface ThemeTerm {
  readonly row: number;
  weight: number;
  holders: number;
}

/** What some articles are about: the weight of each of their leading terms, which grows fast with its holders. */
export function themeOf(rows: readonly number[], archive: Archive): Map<number, ThemeTerm> {
  const theme = new Map<number, ThemeTerm>();
  for (const row of rows) {
    const { keys, weights } = archive.documents[row].leading;
    for (const [at, key] of keys.entries()) {
      const term = theme.get(key) ?? { weight: 0, row, holders: 0 };
      term.weight += weights[at] * ++term.holders;
      theme.set(key, term);
    }
  }
  return theme;
}

/** The weightiest terms of some articles, each as the name or phrase that it stands in. None is part of another. */
export function keywordsOf(
  rows: readonly number[],
  archive: Archive,
  theme = themeOf(rows, archive),
): string[] {
  const keywords: string[] = [];
  const used = new Set<number>();
  for (const [key, { row, holders }] of [...theme].sort(([, a], [, b]) => b.weight - a.weight)) {
    if (keywords.length === KEYWORDS) break;
    const article = archive.articleAt(row);
    const { terms, tokens, uses } = article;
    const term = terms.keys.indexOf(key);
    // A verb or an adjective that only one article uses is its writer's choice.
    if (uses[term] < (holders > 1 ? USE.word : USE.noun) || used.has(key)) continue;
    const phrase = phraseOf(article, term, (other) => theme.has(other) && !used.has(other));
    const { text } = spanOf(article, phrase);
    for (let at = phrase.from; at < phrase.to; at++) used.add(terms.keys[tokens[at]]);
    if (!tellsWhen(text) && !keywords.some((other) => other.includes(text) || text.includes(other)))
      keywords.push(text);
  }
  return keywords;
}

function phraseOf(article: Article, term: number, isFree: (key: number) => boolean): Stretch {
  const { terms, tokens, uses, starts, text } = article;
  // A headline has its own capitals and its own short forms.
  let token = terms.firsts[term];
  const bodyStart = text.indexOf("\n");
  while (starts[token] < bodyStart && tokens.includes(term, token + 1))
    token = tokens.indexOf(term, token + 1);
  const name = nameAround(article, token);
  if (name.to - name.from > 1) return name;

  const fits = (at: number) => uses[tokens[at]] > USE.none && isFree(terms.keys[tokens[at]]);
  const joins = (at: number) => /^ ?$/.test(gapAfter(article, at)) && recurs(tokens, at);
  let { from, to } = name;
  while (to - from < LONGEST_PHRASE && fits(to) && joins(to - 1)) to++;
  while (to - from < LONGEST_PHRASE && fits(from - 1) && joins(from - 1)) from--;
  return { from, to };
}

/** Whether a token and the next stand together elsewhere too, as the words of a set phrase do. */
function recurs(tokens: readonly number[], token: number): boolean {
  for (let at = tokens.indexOf(tokens[token]); at >= 0; at = tokens.indexOf(tokens[token], at + 1))
    if (at !== token && tokens[at + 1] === tokens[token + 1]) return true;
  return false;
}
