import { SparseBuilder, type SparseMatrix } from "../core/sparse.ts";
import { CONTENT } from "../text/analyzer.ts";
import { sentences } from "../text/sentences.ts";
import type { Span } from "../text/span.ts";

/** A text with its tokens. Without `kinds`, all are content words. */
export interface Source {
  readonly text: string;
  readonly terms: Int32Array;
  readonly starts: Int32Array;
  readonly kinds?: Int32Array;
  readonly titleTerms?: readonly number[];
}

export interface PooledSentence extends Span {
  /** The index of its document, and its place there. */
  readonly document: number;
  readonly position: number;
  readonly words: number;
}

/** The sentences of one or more documents, ready to compare. */
export interface Pool {
  readonly sentences: readonly PooledSentence[];
  /** How often each sentence holds each content term. */
  readonly counts: SparseMatrix;
  /** The columns of each document's title. */
  readonly titles: readonly ReadonlySet<number>[];
  /** The columns of those of some terms that the sentences hold. */
  columnsOf(terms: readonly number[]): ReadonlySet<number>;
}

export function poolSentences(sources: Iterable<Source>): Pool {
  const columns = new Map<number, number>();
  const counts = new SparseBuilder();
  const pooled: PooledSentence[] = [];
  const titles: (readonly number[])[] = [];
  for (const { text, terms, starts, kinds, titleTerms = [] } of sources) {
    const document = titles.push(titleTerms) - 1;
    let at = 0;
    for (const [position, { text: sentence, start, end }] of sentences(text).entries()) {
      const first = at;
      for (; at < terms.length && starts[at] < end; at++) {
        if (kinds && kinds[at] !== CONTENT) continue;
        if (!columns.has(terms[at])) columns.set(terms[at], columns.size);
        counts.add(columns.get(terms[at]) as number, 1);
      }
      counts.endRow();
      pooled.push({ text: sentence, start, end, document, position, words: at - first });
    }
  }
  const columnsOf = (terms: readonly number[]) => new Set(terms.flatMap((term) => columns.get(term) ?? []));
  return { sentences: pooled, counts: counts.build(columns.size), titles: titles.map(columnsOf), columnsOf };
}
