import { rowColumns, SparseBuilder, type SparseMatrix } from "../core/sparse.ts";
import { CONTENT } from "../text/analyzer.ts";
import { type Aside, blankOut } from "../text/asides/asides.ts";
import { sentences } from "../text/sentences/sentences.ts";
import type { Span } from "../text/span.ts";
import { toneOf } from "./tone.ts";

/** A text with its tokens. Without `kinds`, they are its content words only. */
export interface Source {
  readonly text: string;
  readonly terms: Int32Array;
  readonly starts: Int32Array;
  readonly kinds?: Int32Array;
  readonly asides?: readonly Aside[];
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
  private readonly vocabulary: readonly string[];

  /** `vocabulary` has each term of the sources, by id. Without it, no sentence has a tone. */
  constructor(vocabulary: readonly string[] = []) {
    this.vocabulary = vocabulary;
  }

  /** Whether its sentences come from several documents. */
  get isPile(): boolean {
    return this.sentences[0]?.document !== this.sentences.at(-1)?.document;
  }

  add({ text, terms, starts, kinds, asides = [], titleTerms = [] }: Source): void {
    const document = this.titles.length;
    let at = 0;
    for (const [position, { text: sentence, start, end }] of sentencesOutside(text, asides)
      .flatMap(inPieces)
      .entries()) {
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

  /** How far each sentence praises, or below 0, complains. */
  tones(): number[] {
    const counts = this.counts();
    const tones = [...this.columns.keys()].map((term) => toneOf(this.vocabulary[term] ?? ""));
    return this.sentences.map((_, row) =>
      rowColumns(counts, row).reduce((tone, term) => tone + tones[term], 0),
    );
  }
}

/** The sentences of what is not set aside, or of the whole text if that is all. A handle or an id may stand inside one. */
function sentencesOutside(text: string, asides: readonly Aside[]): Span[] {
  const isInSentence = ({ kind, start, end }: Aside) =>
    (kind === "markup" || kind === "code") &&
    /[^\s.!?。！？][ \t]?$/.test(text.slice(Math.max(0, start - 2), start)) &&
    !/^\/\/|\n/.test(text.slice(start, end));
  const blanked: Aside[] = [];
  for (const aside of asides)
    if (aside.start - (blanked.at(-1)?.end ?? -9) <= 2 || !isInSentence(aside)) blanked.push(aside);
  const found = blanked.length > 0 ? sentences(blankOut(text, blanked)).filter(isWorded) : [];
  return found.length > 0 ? found : sentences(text);
}

const isWorded = ({ text }: Span) => /\p{L}/u.test(text);

function inPieces(sentence: Span): Span[] {
  if (sentence.text.length <= OVERLONG) return [sentence];
  return Array.from(sentence.text.matchAll(PIECE), ({ 0: text, index }) => {
    const start = sentence.start + index;
    return { text, start, end: start + text.length };
  });
}
