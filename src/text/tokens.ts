import type { IntList } from "../core/int-list.ts";
import { CONTENT } from "./kinds.ts";
import type { Vocabulary } from "./words/vocabulary.ts";

/** A token that has become part of its neighbour. */
const JOINED = 3;

/** The tokens of one text, as parallel arrays that the analyzer's next call overwrites. */
export interface Tokens {
  /** A negated word has the spelling of the word alone. */
  readonly spellings: Int32Array;
  readonly terms: Int32Array;
  readonly kinds: Int32Array;
  /** Words that share a negator, as in "not clean or quiet", both start at it. No others overlap. */
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

/** The tokens of the text in hand, while rules join some of them. */
export class TokenList {
  readonly vocabulary: Vocabulary;
  text = "";
  length = 0;
  spellings = new Int32Array(0);
  terms = new Int32Array(0);
  kinds = new Int32Array(0);
  starts = new Int32Array(0);
  ends = new Int32Array(0);
  /** The roles of all its tokens together. A rule that has no cue among them need not look. */
  roles = 0;
  private firstJoined = Infinity;

  constructor(vocabulary: Vocabulary) {
    this.vocabulary = vocabulary;
  }

  /** Takes a text with the start and end of each of its words in turn. */
  read(text: string, spans: IntList): void {
    const length = spans.length / 2;
    if (this.terms.length < length) {
      for (const name of COLUMNS) this[name] = new Int32Array(2 * length);
    }
    const { vocabulary, spellings, terms, kinds, starts, ends } = this;
    for (let at = 0; at < length; at++) {
      starts[at] = spans.at(2 * at);
      ends[at] = spans.at(2 * at + 1);
      spellings[at] = vocabulary.spellings.idOf(text, starts[at], ends[at]);
    }
    vocabulary.learnNewSpellings();
    let roles = 0;
    // In a loop of their own, these reads wait for memory together and not in turn.
    for (let at = 0; at < length; at++) {
      terms[at] = vocabulary.termOf(spellings[at]);
      kinds[at] = vocabulary.kindOf(spellings[at]);
      roles |= vocabulary.rolesOf(spellings[at]);
    }
    this.text = text;
    this.length = length;
    this.roles = roles;
  }

  /** Whether there is a token here, with one of these roles. */
  has(at: number, roles: number): boolean {
    return at >= 0 && at < this.length && (this.vocabulary.rolesOf(this.spellings[at]) & roles) !== 0;
  }

  isContent(at: number): boolean {
    return at >= 0 && at < this.length && this.kinds[at] === CONTENT;
  }

  term(at: number): string {
    return this.vocabulary.terms.keys[this.terms[at]];
  }

  spelling(at: number): string {
    return this.vocabulary.spellings.keys[this.spellings[at]];
  }

  /** What stands between a token and the next. After the last there is a line break. */
  gapAfter(at: number): string {
    return at >= 0 && at + 1 < this.length ? this.text.slice(this.ends[at], this.starts[at + 1]) : "\n";
  }

  /** Makes one content word of some tokens, in the place of the last. `close` then removes the others. */
  join(first: number, last: number, term: string, spelling?: number): void {
    const { vocabulary } = this;
    this.starts[last] = this.starts[first];
    this.spellings[last] =
      spelling ?? vocabulary.spellings.idOf(this.text, this.starts[last], this.ends[last]);
    vocabulary.learnNewSpellings();
    this.terms[last] = vocabulary.terms.idOf(term);
    this.kinds[last] = CONTENT;
    this.kinds.fill(JOINED, first, last);
    this.firstJoined = Math.min(this.firstJoined, first);
  }

  close(): void {
    if (this.firstJoined === Infinity) return;
    const { spellings, terms, kinds, starts, ends } = this;
    let kept = this.firstJoined;
    for (let at = kept; at < this.length; at++) {
      if (kinds[at] === JOINED) continue;
      spellings[kept] = spellings[at];
      terms[kept] = terms[at];
      kinds[kept] = kinds[at];
      starts[kept] = starts[at];
      ends[kept++] = ends[at];
    }
    this.length = kept;
    this.firstJoined = Infinity;
  }

  view(): Tokens {
    const { length } = this;
    return {
      spellings: this.spellings.subarray(0, length),
      terms: this.terms.subarray(0, length),
      kinds: this.kinds.subarray(0, length),
      starts: this.starts.subarray(0, length),
      ends: this.ends.subarray(0, length),
    };
  }
}

const COLUMNS = ["spellings", "terms", "kinds", "starts", "ends"] as const;
