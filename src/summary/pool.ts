import { SparseBuilder, type SparseMatrix } from "../core/sparse.ts";
import { CONTENT } from "../text/analyzer.ts";
import { sentences } from "../text/sentences/sentences.ts";
import type { Span } from "../text/span.ts";

/** A text with its tokens. Without `kinds`, they are its content words only. */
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
  /** How many of its source's tokens it has. */
  readonly words: number;
}

/** A "sentence" this long is text without stops, such as raw speech recognition, and is cut into pieces. */
const OVERLONG = 1000;
const PIECE = /\S.{99,199}?[,;，；、]|\S.{0,199}(?<=\S)(?=\s|$)|\S{1,200}/gsu;

/** The sentences of one or more documents, with their terms numbered from 0. */
export class Pool {
  readonly sentences: PooledSentence[] = [];
  /** For each document, the columns of its title. */
  readonly titles: ReadonlySet<number>[] = [];
  private readonly columns = new Map<number, number>();
  private readonly rows = new SparseBuilder();

  add({ text, terms, starts, kinds, titleTerms = [] }: Source): void {
    const document = this.titles.length;
    let at = 0;
    for (const [position, { text: sentence, start, end }] of sentences(text).flatMap(inPieces).entries()) {
      const first = at;
      for (; at < terms.length && starts[at] < end; at++) {
        if (kinds && kinds[at] !== CONTENT) continue;
        if (!this.columns.has(terms[at])) this.columns.set(terms[at], this.columns.size);
        this.rows.add(this.columns.get(terms[at]) as number, 1);
      }
      this.rows.endRow();
      this.sentences.push({ text: sentence, start, end, document, position, words: at - first });
    }
    this.titles.push(this.columnsOf(titleTerms));
  }

  /** The columns of those of some terms that the sentences hold. */
  columnsOf(terms: readonly number[]): ReadonlySet<number> {
    return new Set(terms.flatMap((term) => this.columns.get(term) ?? []));
  }

  /** How often each sentence holds each content term. */
  counts(): SparseMatrix {
    return this.rows.build(this.columns.size);
  }
}

function inPieces(sentence: Span): Span[] {
  if (sentence.text.length <= OVERLONG) return [sentence];
  return Array.from(sentence.text.matchAll(PIECE), ({ 0: text, index }) => {
    const start = sentence.start + index;
    return { text, start, end: start + text.length };
  });
}
