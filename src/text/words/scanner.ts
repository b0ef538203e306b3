import { IntList } from "../../core/int-list.ts";
import { lazy } from "../../core/lazy.ts";
import { classAt, classify, classOf, HAN, LOWER, narrow, SURROGATE, UNSPACED } from "../characters.ts";
import { addressLength, entityLength, escapeLength, tagLength } from "../markup.ts";
import { chineseWordLengths } from "./chinese.ts";
import type { Dictionary } from "./dictionary.ts";
import { lettersEnd, longLetterLength, SPACE, wordEnd } from "./words.ts";

/** The segmenters slow down on long runs, and no real phrase comes near this. */
const LONGEST_RUN = 1000;

const segmenter = lazy(() => new Intl.Segmenter("und", { granularity: "word" }));

/** Finds the words of a text. The script decides how each stretch is cut, so languages can mix freely. */
export class Scanner {
  private readonly dictionary: Dictionary;
  /** Start and end of each word, and of each run of Chinese, whose start is stored as its complement. */
  private readonly spans = new IntList();
  private readonly chineseRuns: string[] = [];
  private readonly words = new IntList();

  constructor(dictionary: Dictionary) {
    this.dictionary = dictionary;
  }

  /**
   * The start and end of each word in turn, which the next call overwrites.
   * Punctuation, markup and addresses are passed over.
   */
  scan(original: string): IntList {
    const text = narrow(original);
    this.spans.length = 0;
    this.chineseRuns.length = 0;
    let from = 0;
    for (const [start, end] of this.dictionary.find(text)) {
      from = this.scanBetween(text, from, start);
      if (from > start) continue;
      this.add(start, end);
      from = end;
    }
    this.scanBetween(text, from, text.length);
    return this.chineseRuns.length > 0 ? this.cutChinese() : this.spans;
  }

  private cutChinese(): IntList {
    const { spans, words } = this;
    const lengths = chineseWordLengths(this.chineseRuns);
    words.length = 0;
    for (let at = 0, word = 0; at < spans.length; at += 2) {
      const isRun = spans.at(at) < 0;
      const end = spans.at(at + 1);
      for (let start = isRun ? ~spans.at(at) : spans.at(at); start < end; ) {
        words.push(start);
        start = isRun ? start + lengths[word++] : end;
        words.push(start);
      }
    }
    return words;
  }

  /** Returns where it stopped, which is past `limit` when markup or an address runs over it. */
  private scanBetween(text: string, from: number, limit: number): number {
    let at = from;
    while (at < limit) {
      const code = text.charCodeAt(at);
      const kind = classOf(code);
      if (kind >= LOWER) {
        // Most words are letters up to a space, and need no closer look.
        const end = lettersEnd(text, at + 1, limit);
        const isPlain = end < limit && text.charCodeAt(end) === SPACE;
        at = isPlain ? this.add(at, end) + 1 : this.scanWord(text, at, limit);
      } else if (code === SPACE) at++;
      else if (kind === HAN || kind === UNSPACED) at = this.scanRun(text, at, limit, kind);
      else if (longLetterLength(text, at) > 0) at = this.scanWord(text, at, limit);
      else if (text[at] === "&") at += entityLength(text, at) || 1;
      else if (text[at] === "<") at += tagLength(text, at) || 1;
      else if (text[at] === "\x1b") at += escapeLength(text, at);
      else if (kind === SURROGATE && classify(text.slice(at, at + 2)) === HAN) at = this.add(at, at + 2);
      else at++;
    }
    return at;
  }

  private scanWord(text: string, start: number, limit: number): number {
    const end = wordEnd(text, start, limit);
    const next = text[end];
    const mayBeAddress =
      end === limit ||
      next === ":" ||
      next === "@" ||
      next === "/" ||
      next === "+" ||
      text[start + 3] === ".";
    const address = mayBeAddress ? addressLength(text, start) : 0;
    return address > 0 ? start + address : this.add(start, end);
  }

  private scanRun(text: string, start: number, limit: number, kind: number): number {
    let end = start + 1;
    while (end < limit && end - start < LONGEST_RUN && classAt(text, end) === kind) end++;
    const run = text.slice(start, end);
    if (kind === HAN) {
      this.chineseRuns.push(run);
      return this.add(~start, end);
    }
    for (const { index, segment, isWordLike } of segmenter().segment(run)) {
      if (isWordLike) this.add(start + index, start + index + segment.length);
    }
    return end;
  }

  private add(start: number, end: number): number {
    this.spans.push(start);
    this.spans.push(end);
    return end;
  }
}
