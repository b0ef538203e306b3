import type { Article, Term, TermKind } from "./article.ts";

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
  readonly keywords: readonly { term: number; text: string }[];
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
  const keywords = new Map<number, string>();
  for (const [side, article] of articles.entries()) {
    const idOf = (term: number) => renumbered[side][term];
    for (const [index, { terms }] of article.sentences.entries())
      sentences.push({ side, index, terms: terms.map(idOf) });
    // The two articles may know one name by different words of it.
    const known = [...keywords.values()];
    for (const { term, text } of article.keywords)
      if (!keywords.has(idOf(term)) && !known.includes(text)) keywords.set(idOf(term), text);
  }
  return {
    articles,
    kinds,
    rarities,
    held,
    sentences,
    keywords: Array.from(keywords, ([term, text]) => ({ term, text })),
  };
}
