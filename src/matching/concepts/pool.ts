import { sum } from "../../core/arrays.ts";
import type { Article } from "../articles/article.ts";
import type { Stretch } from "../articles/phrases.ts";
import { type Keyword, outlineOf } from "./outline.ts";

export interface PooledSentence extends Stretch {
  /** Which article it is from, and its place there. */
  readonly side: number;
  readonly index: number;
}

/** One or two articles under one numbering of their terms. */
export interface Pool {
  readonly articles: readonly Article[];
  readonly kinds: Uint8Array;
  readonly rarities: Float64Array;
  /** For each article, its own number for each pooled term, or -1 if it lacks the term. */
  readonly held: readonly [Int32Array, Int32Array];
  /** For each article, each pooled term's TextRank there. */
  readonly ranks: readonly [Float64Array, Float64Array];
  /** The first article's, and then the second's. */
  readonly tokens: Int32Array;
  readonly sentences: readonly PooledSentence[];
  readonly keywords: readonly Keyword[];
}

export function poolOf(articles: readonly Article[]): Pool {
  const { numbers, size } = numbered(articles);
  const pool = {
    articles,
    kinds: new Uint8Array(size),
    rarities: new Float64Array(size).fill(Infinity),
    held: [new Int32Array(size).fill(-1), new Int32Array(size).fill(-1)] as const,
    ranks: [new Float64Array(size), new Float64Array(size)] as const,
    tokens: new Int32Array(sum(articles.map(({ tokens }) => tokens.length))),
    sentences: [] as PooledSentence[],
    keywords: [] as Keyword[],
  };
  for (let side = 0; side < articles.length; side++) {
    const { terms, tokens } = articles[side];
    const { sentences, ranks, keywords } = outlineOf(articles[side]);
    const pooled = numbers[side];
    const base = side === 0 ? 0 : articles[0].tokens.length;
    for (let own = 0; own < pooled.length; own++) {
      const term = pooled[own];
      // A word is a name if either article takes it for one. No other kinds share a key.
      pool.kinds[term] = Math.max(pool.kinds[term], terms.kinds[own]);
      pool.rarities[term] = Math.min(pool.rarities[term], terms.rarities[own]);
      pool.held[side][term] = own;
      pool.ranks[side][term] = ranks[own];
    }
    for (let at = 0; at < tokens.length; at++) pool.tokens[base + at] = pooled[tokens[at]];
    for (const [index, { from, to }] of sentences.entries())
      pool.sentences.push({ side, index, from: base + from, to: base + to });
    // The two articles may know one name by different words of it.
    const known = pool.keywords.slice();
    for (const { term: own, text, isName } of keywords) {
      const term = pooled[own];
      if (!known.some((other) => other.term === term || other.text === text))
        pool.keywords.push({ term, text, isName });
    }
  }
  return pool;
}

/** Each article's terms by their pooled numbers. */
function numbered(articles: readonly Article[]): { numbers: number[][]; size: number } {
  const ids = new Map<number, number>();
  const numbers: number[][] = [];
  let size = 0;
  for (const { terms } of articles) {
    const isFirst = numbers.length === 0;
    const pooled: number[] = [];
    for (const key of terms.keys) {
      if (isFirst) ids.set(key, size);
      pooled.push(isFirst ? size++ : (ids.get(key) ?? size++));
    }
    numbers.push(pooled);
  }
  return { numbers, size };
}
