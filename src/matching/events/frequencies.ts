import { type Terms, toUnitLength } from "../articles/terms.ts";

/** A corpus counts as having so many more articles, without the term, so that a small one changes little. */
const UNSEEN_ARTICLES = 50;
/** A term in no more articles than this may belong to one event alone. */
const FEW = 4;

/** How many articles of a corpus hold each term. A name that is in the news every day tells events apart poorly. */
export class Frequencies {
  articles: number;
  readonly holders: Map<number, number>;

  constructor(articles = 0, holders: Iterable<readonly [key: number, count: number]> = []) {
    this.articles = articles;
    this.holders = new Map(holders);
  }

  add(keys: readonly number[]): void {
    this.articles++;
    for (const key of keys) this.holders.set(key, (this.holders.get(key) ?? 0) + 1);
  }

  /** An article's terms with less weight on those that are common here, and its TF-IDF vector by this corpus alone. */
  weigh(terms: Terms): Terms & { tfidf: readonly number[] } {
    const total = this.articles + UNSEEN_ARTICLES;
    const highest = Math.log(total / FEW);
    const [weights, tfidf]: number[][] = [[], []];
    for (let term = 0; term < terms.keys.length; term++) {
      const idf = Math.log(total / (this.holders.get(terms.keys[term]) ?? 1));
      const count = terms.counts[term];
      weights.push(terms.weights[term] * Math.min(1, idf / highest));
      tfidf.push((count > 1 ? 1 + Math.log(count) : 1) * (1 + idf));
    }
    return { ...terms, weights, tfidf: toUnitLength(tfidf) };
  }
}
