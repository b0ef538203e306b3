import type { Corpus } from "../../../text/corpus/corpus.ts";
import type { Occurrence } from "../../name/phrases.ts";

/** Where each term first stands in each of some texts. One index serves topic after topic, without allocating. */
export class Postings {
  private readonly corpus: Corpus;
  /** Each term's postings form a chain of tokens, from `latest` back through `previous` to -1. */
  private readonly latest: Int32Array;
  private readonly previous: Int32Array;
  private readonly textOf: Int32Array;
  private readonly counts: Int32Array;
  private readonly inBatch: Int32Array;

  constructor(corpus: Corpus) {
    this.corpus = corpus;
    this.latest = new Int32Array(corpus.terms.length).fill(-1);
    this.counts = new Int32Array(corpus.terms.length);
    this.inBatch = new Int32Array(corpus.terms.length);
    this.previous = new Int32Array(corpus.tokens.length);
    this.textOf = new Int32Array(corpus.tokens.length);
  }

  clear(): void {
    this.latest.fill(-1);
    this.counts.fill(0);
  }

  /** Indexes a batch of texts, and returns their terms with the number of these texts that hold each. */
  add(texts: readonly number[]): { terms: number[]; counts: number[] } {
    const { latest, previous, textOf, inBatch } = this;
    const { offsets, tokens } = this.corpus;
    const terms: number[] = [];
    for (const text of texts) {
      for (let at = offsets[text]; at < offsets[text + 1]; at++) {
        const term = tokens[at];
        if (latest[term] >= offsets[text] && latest[term] < at) continue;
        previous[at] = latest[term];
        latest[term] = at;
        textOf[at] = text;
        if (inBatch[term]++ === 0) terms.push(term);
      }
    }
    const counts: number[] = [];
    for (const term of terms) {
      counts.push(inBatch[term]);
      this.counts[term] += inBatch[term];
      inBatch[term] = 0;
    }
    return { terms, counts };
  }

  /** How many of the indexed texts hold a term. */
  count(term: number): number {
    return this.counts[term];
  }

  occurrences(term: number): Occurrence[] {
    const found: Occurrence[] = [];
    for (let at = this.latest[term]; at >= 0; at = this.previous[at])
      found.push({ text: this.textOf[at], first: at, last: at });
    return found;
  }
}
