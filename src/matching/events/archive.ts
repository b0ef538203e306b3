import type { TextOptions } from "../../text/options.ts";
import { type Article, readArticle } from "../articles/article.ts";
import { forEachShared } from "../articles/terms.ts";
import { type EventFeed, type FeedArticle, timeOf } from "./feed.ts";
import { Frequencies } from "./frequencies.ts";
import { leadingTerms } from "./neighbours.ts";

export type Arrival = Omit<FeedArticle, "event" | "leading">;

type Weighed = Article & { readonly terms: ReturnType<Frequencies["weigh"]> };

/** A feed's earlier articles and then its new ones. An earlier one is read again only if it is asked for. */
export class Archive {
  /** A new one has event -1 until it is placed. */
  readonly documents: (FeedArticle & { event: number })[];
  readonly frequencies: Frequencies;
  readonly #earlier: number;
  readonly #articles = new Map<number, Weighed>();
  readonly #options: TextOptions;

  constructor(
    feed: EventFeed | undefined,
    arrivals: readonly Arrival[],
    read: readonly Article[],
    options: TextOptions,
  ) {
    this.documents = [...(feed?.documents ?? [])];
    this.frequencies = new Frequencies(feed?.frequencies.articles, feed?.frequencies.holders);
    this.#earlier = this.documents.length;
    this.#options = options;
    for (const { terms } of new Set(read)) this.frequencies.add(terms.keys);
    for (const [at, arrival] of arrivals.entries()) {
      const { terms } = this.#keep(this.documents.length, read[at]);
      this.documents.push({ ...arrival, event: -1, leading: leadingTerms(terms) });
    }
  }

  isNew(row: number): boolean {
    return row >= this.#earlier;
  }

  /** Its terms are weighed by the whole feed's frequencies. */
  articleAt(row: number): Weighed {
    return this.#articles.get(row) ?? this.#keep(row, readArticle(this.documents[row], this.#options));
  }

  cosineOf(row: number, other: number): number {
    const [a, b] = [this.articleAt(row).terms, this.articleAt(other).terms];
    let cosine = 0;
    forEachShared(a.keys, b.keys, (inA, inB) => {
      cosine += a.tfidf[inA] * b.tfidf[inB];
    });
    return cosine;
  }

  inOrder(rows: readonly number[]): number[] {
    return rows.toSorted((a, b) => timeOf(this.documents[a]) - timeOf(this.documents[b]));
  }

  #keep(row: number, article: Article): Weighed {
    const weighed = { ...article, terms: this.frequencies.weigh(article.terms) };
    this.#articles.set(row, weighed);
    return weighed;
  }
}
