import type { Article, Keyword, Stretch } from "./article.ts";
import { KIND } from "./terms.ts";

export interface PooledSentence extends Stretch {
  /** Which article it is from, and its place there. */
  readonly side: number;
  readonly index: number;
}

/** One or two articles under one numbering of their terms. */
export interface Pool {
  readonly articles: readonly Article[];
  readonly kinds: readonly number[];
  readonly rarities: readonly number[];
  /** For each article, its own number for each pooled term, or -1 if it lacks the term. */
  readonly held: readonly (readonly number[])[];
  /** The first article's, and then the second's. */
  readonly tokens: readonly number[];
  readonly sentences: readonly PooledSentence[];
  readonly keywords: readonly Keyword[];
}

/** For the many small lists of a pair, which take less time to make as plain arrays than as typed ones. */
export const filled = (length: number, value: number) => new Array<number>(length).fill(value);

export function poolOf(articles: readonly Article[]): Pool {
  const ids = new Map<string, number>();
  const kinds: number[] = [];
  const rarities: number[] = [];
  const renumbered = articles.map(({ terms }, side) =>
    terms.keys.map((key, own) => {
      const id = side > 0 ? ids.get(key) : undefined;
      if (id === undefined) {
        if (side === 0) ids.set(key, own);
        rarities.push(terms.rarities[own]);
        return kinds.push(terms.kinds[own]) - 1;
      }
      if (terms.kinds[own] === KIND.name) kinds[id] = KIND.name;
      rarities[id] = Math.min(rarities[id], terms.rarities[own]);
      return id;
    }),
  );
  const held = renumbered.map((pooled) => {
    const byId = filled(kinds.length, -1);
    for (let own = 0; own < pooled.length; own++) byId[pooled[own]] = own;
    return byId;
  });

  const tokens: number[] = [];
  const sentences: PooledSentence[] = [];
  const keywords: Keyword[] = [];
  for (const [side, article] of articles.entries()) {
    const [pooled, base] = [renumbered[side], tokens.length];
    for (let at = 0; at < article.tokens.length; at++) tokens.push(pooled[article.tokens[at]]);
    for (const [index, { from, to }] of article.sentences.entries())
      sentences.push({ side, index, from: base + from, to: base + to });
    // The two articles may know one name by different words of it.
    const known = [...keywords];
    for (const { term: own, text, isName } of article.keywords) {
      const term = pooled[own];
      if (!known.some((other) => other.term === term || other.text === text))
        keywords.push({ term, text, isName });
    }
  }
  return { articles, kinds, rarities, held, tokens, sentences, keywords };
}

/** A term's TextRank in one of the articles. */
export function rankIn({ articles, held }: Pool, side: number, term: number): number {
  const own = held[side][term];
  return own < 0 ? 0 : articles[side].terms.ranks[own];
}
