import { lazy } from "../core/lazy.ts";
import { renumber } from "../core/renumber.ts";
import { CONTENT, type Tokens } from "../text/analyzer.ts";
import type { Aside } from "../text/asides/asides.ts";
import type { Parts } from "../text/document.ts";
import type { TextOptions } from "../text/options.ts";
import { hardBreaks } from "../text/sentences/line-breaks.ts";
import { type Entry, Lexicon } from "../text/words/lexicon.ts";

/** One token of a passage. */
export class Word {
  readonly start: number;
  readonly end: number;
  /** Its term's number within this passage, in order of first occurrence. */
  readonly vertex: number;
  readonly term: string;
  readonly kind: number;
  /** Whether it can stand in one phrase with the word before. */
  readonly followsOn: boolean;
  private readonly lexicon: Lexicon;
  private readonly spelling: number;

  constructor(lexicon: Lexicon, tokens: Tokens, at: number, term: string, followsOn: boolean) {
    this.start = tokens.starts[at];
    this.end = tokens.ends[at];
    this.vertex = tokens.terms[at];
    this.term = term;
    this.kind = tokens.kinds[at];
    this.followsOn = followsOn;
    this.lexicon = lexicon;
    this.spelling = tokens.spellings[at];
  }

  /** Only content words have one. It is looked up on demand, since most rare words of a long text never need it. */
  get entry(): Entry | undefined {
    return this.kind === CONTENT ? this.lexicon.entryOf(this.spelling) : undefined;
  }
}

/** A document as the keyword methods see it: its title as the first line, then its text. */
export interface JoinedText {
  readonly text: string;
  /** Where the document's own text starts. */
  readonly bodyStart: number;
}

export interface Passage extends JoinedText {
  readonly words: readonly Word[];
  /** How often each term occurs. */
  readonly counts: readonly number[];
  /** The stretches that were not read. */
  readonly asides: readonly Aside[];
}

export function joinParts({ title, text }: Parts): JoinedText {
  return title ? { text: `${title}\n\n${text}`, bodyStart: title.length + 2 } : { text, bodyStart: 0 };
}

export function readPassage(parts: Parts, options: TextOptions): Passage {
  const { text, bodyStart } = joinParts(parts);
  const lexicon = Lexicon.for(options);
  const tokens = lexicon.analyzer.analyzeAlone(text);
  const { terms, starts, ends } = tokens;
  const breaks = lazy(() => new Set(hardBreaks(text)));
  const termOfVertex = renumber(terms).map((term) => lexicon.analyzer.terms[term]);
  const counts = termOfVertex.map(() => 0);
  const words: Word[] = [];
  for (let at = 0; at < terms.length; at++) {
    counts[terms[at]]++;
    const followsOn = at > 0 && joins(text, ends[at - 1], starts[at], breaks);
    words.push(new Word(lexicon, tokens, at, termOfVertex[terms[at]], followsOn));
  }
  return { text, bodyStart, words, counts, asides: lexicon.analyzer.asides };
}

/** A space joins two words unless both are Chinese, and a line break does where the line was only wrapped. */
function joins(text: string, end: number, start: number, breaks: () => ReadonlySet<number>): boolean {
  if (start === end) return true;
  if (text.charCodeAt(end) === 0x20 && start === end + 1) {
    return text.charCodeAt(end - 1) < 0x3400 || text.charCodeAt(start) < 0x3400;
  }
  if (text.charCodeAt(end) > 0x20 && text.charCodeAt(end) !== 0xa0) return false;
  const gap = text.slice(end, start);
  return gap === "\u00a0" || (/^ *\r?\n *$/.test(gap) && !breaks().has(end));
}
