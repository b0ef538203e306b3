import type { Article, Keyword, Term, TermKind } from "./article.ts";

export interface PooledSentence {
  /** Which article it is from, and its place there. */
  readonly side: number;
  readonly index: number;
  readonly terms: readonly number[];
}

/** One or two articles under one numbering of their terms. */
export interface Pool {
  readonly articles: readonly Article[];
  readonly kinds: readonly TermKind[];
  readonly rarities: readonly number[];
  /** For each article, what it knows of each pooled term that it holds. */
  readonly held: readonly (readonly (Term | undefined)[])[];
  readonly sentences: readonly PooledSentence[];
  readonly keywords: readonly Keyword[];
}

export function poolOf(articles: readonly Article[]): Pool {
  const ids = new Map<string, number>();
  const kinds: TermKind[] = [];
  const rarities: number[] = [];
  const renumbered = articles.map(({ terms }) =>
    terms.map(({ key, kind, rarity }) => {
      const id = ids.get(key);
      if (id === undefined) {
        ids.set(key, kinds.length);
        rarities.push(rarity);
        return kinds.push(kind) - 1;
      }
      if (kind === "name") kinds[id] = kind;
      rarities[id] = Math.min(rarities[id], rarity);
      return id;
    }),
  );
  const held = articles.map(({ terms }, side) => {
    const byId = new Array<Term | undefined>(kinds.length).fill(undefined);
    for (let at = 0; at < terms.length; at++) byId[renumbered[side][at]] = terms[at];
    return byId;
  });

  const sentences: PooledSentence[] = [];
  const keywords: Keyword[] = [];
  for (const [side, article] of articles.entries()) {
    const idOf = (term: number) => renumbered[side][term];
    for (const [index, { terms }] of article.sentences.entries())
      sentences.push({ side, index, terms: terms.map(idOf) });
    // The two articles may know one name by different words of it.
    const known = [...keywords];
    for (const keyword of article.keywords) {
      const term = idOf(keyword.term);
      if (!known.some((other) => other.term === term || other.text === keyword.text))
        keywords.push({ ...keyword, term });
    }
  }
  return { articles, kinds, rarities, held, sentences, keywords };
}
