/** Lets a Chinese article meet an English one: words that are each other's nearest in the built-in table become one. */
import { argmax, range, topIndices } from "../../core/arrays.ts";
import { dot, normalizeRows, rowOf } from "../../core/matrix.ts";
import { termVectors } from "../../encoders/built-in/term-vectors.ts";
import { hasHan } from "../../text/characters.ts";
import { termOf } from "../../text/words/terms.ts";
import { type Article, pairsOf, writtenTerm } from "./article.ts";
import { KIND, orderOfKeys, pickTerms } from "./terms.ts";

const MOST_WORDS = 100;
/** Unrelated words seldom come this near by chance. */
const LEAST_COSINE = 0.36;

export const isChinese = ({ chinese }: Article) => chinese > 0.5;

/** The pair as it is, unless its languages differ. */
export function bridged(pair: readonly [Article, Article]): readonly [Article, Article] {
  if (isChinese(pair[0]) === isChinese(pair[1])) return pair;
  const [chinese, english] = isChinese(pair[0]) ? pair : [pair[1], pair[0]];
  const held = new Set(chinese.terms.keys);
  const from = wordsOf(chinese, (term) => hasHan(writtenTerm(chinese, term)));
  const to = wordsOf(english, (term) => !held.has(english.terms.keys[term]));
  const cosines = from.map(({ vector }) => to.map((other) => dot(vector, other.vector)));
  const keys = [...chinese.terms.keys];
  for (const [row, own] of cosines.entries()) {
    const best = argmax(own);
    if (own[best] >= LEAST_COSINE && argmax(cosines.map((each) => each[best])) === row)
      keys[from[row].term] = english.terms.keys[to[best].term];
  }
  return [withKeys(chinese, keys), english];
}

function wordsOf(article: Article, isWanted: (term: number) => boolean) {
  const { kinds, weights } = article.terms;
  const terms = topIndices(weights, MOST_WORDS).filter((term) => kinds[term] <= KIND.name && isWanted(term));
  const vectors = normalizeRows(termVectors(terms.map((term) => termOf(writtenTerm(article, term)))).vectors);
  return terms.map((term, row) => ({ term, vector: rowOf(vectors, row) }));
}

function withKeys(article: Article, keys: readonly number[]): Article {
  const order = orderOfKeys(keys);
  const rows = range(order.length);
  for (const [at, row] of order.entries()) rows[row] = at;
  return {
    ...article,
    terms: pickTerms({ ...article.terms, keys }, order),
    tokens: article.tokens.map((term) => rows[term]),
    uses: order.map((row) => article.uses[row]),
    pairs: pairsOf(article.tokens.map((term) => keys[term])),
  };
}
