import { IntList } from "../../core/int-list.ts";
import { lazy } from "../../core/lazy.ts";
import type { Aside } from "../asides/asides.ts";
import { classAt, classify, classOf, HAN, LOWER, MARK, narrow, SURROGATE, UNSPACED } from "../characters.ts";
import { addressLength, entityLength, escapeLength, tagLength } from "../markup.ts";
import { chineseWordLengths } from "./chinese.ts";
import type { Dictionary } from "./dictionary.ts";
import { lettersEnd, longLetterLength, SPACE, wordEnd } from "./words.ts";

/** The segmenters slow down on long runs, and no real phrase comes near this. */
const LONGEST_RUN = 1000;

const segmenter = lazy(() => new Intl.Segmenter("und", { granularity: "word" }));

/** A letter and the character that make a word with it, as in A股 and T恤. */
const LETTER_WORD =
  /[a-z](?:[股超恤盘盤线線型级級区區座罗羅站轮輪端类類版栋棟]| 股| ?[语語]言)|[xｘ]光|[ck]位|k歌/iy;

/** Chinese borrows a kana now and then, but no Japanese is written with so few. */
const LEAST_KANA = 0.15;

function isJapanese(text: string): boolean {
  if (!/[ぁ-ゖァ-ヺ]/.test(text)) return false;
  const [kana, han] = [/[^ぁ-ゖァ-ヺ]+/g, /[^\u3400-\u9fff]+/g].map(
    (others) => text.replace(others, "").length,
  );
  return kana > 1 && kana >= LEAST_KANA * (kana + han);
}

/** Finds the words of a text. The script decides how each stretch is cut, so languages can mix freely. */
export class Scanner {
  private readonly dictionary: Dictionary;
  /** Start and end of each word, and of each run of Chinese, whose start is stored as its complement. */
  private readonly spans = new IntList();
  private readonly chineseRuns: string[] = [];
  private readonly words = new IntList();
  private isJapanese = false;

  constructor(dictionary: Dictionary) {
    this.dictionary = dictionary;
  }

  /**
   * The start and end of each word in turn, which the next call overwrites.
   * Punctuation, markup, addresses and the asides are passed over.
   */
  scan(original: string, asides: readonly Aside[]): IntList {
    const text = narrow(original);
    this.spans.length = 0;
    this.chineseRuns.length = 0;
    this.isJapanese = isJapanese(text);
    let [from, aside] = [0, 0];
    const scanUpTo = (limit: number) => {
      for (; aside < asides.length && asides[aside].start < limit; aside++)
        from = Math.max(this.scanBetween(text, from, asides[aside].start), asides[aside].end);
      from = this.scanBetween(text, from, limit);
    };
    for (const [start, end] of this.dictionary.find(text)) {
      scanUpTo(start);
      if (from === start) from = this.add(start, end);
    }
    scanUpTo(text.length);
    return this.chineseRuns.length > 0 ? this.cutChinese(text) : this.spans;
  }

  private cutChinese(text: string): IntList {
    const { spans, words } = this;
    const lengths = chineseWordLengths(this.chineseRuns);
    words.length = 0;
    for (let at = 0, word = 0, run = 0; at < spans.length; at += 2) {
      const end = spans.at(at + 1);
      if (spans.at(at) >= 0) {
        words.push(spans.at(at));
        words.push(end);
        continue;
      }
      const hasMarks = this.chineseRuns[run++].length < end - ~spans.at(at);
      for (let start = ~spans.at(at); start < end; ) {
        while (hasMarks && classAt(text, start) === MARK) start++;
        words.push(start);
        start = hasMarks ? afterCharacters(text, start, lengths[word++]) : start + lengths[word++];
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
        const isPlain =
          end < limit && text.charCodeAt(end) === SPACE && (end > at + 1 || classAt(text, end + 1) !== HAN);
        at = isPlain ? this.add(at, end) + 1 : this.scanWord(text, at, limit);
      } else if (code === SPACE) at++;
      else if (kind === HAN && !this.isJapanese) at = this.scanChinese(text, at, limit);
      else if (kind === HAN || kind === UNSPACED) at = this.scanUnspaced(text, at, limit);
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
    LETTER_WORD.lastIndex = start;
    if (end === start + 1 && LETTER_WORD.test(text) && LETTER_WORD.lastIndex <= limit)
      return this.add(start, LETTER_WORD.lastIndex);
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

  /** Invisible marks break no run. */
  private scanChinese(text: string, start: number, limit: number): number {
    let [end, count] = [start, 0];
    for (let at = start; at < limit && count < LONGEST_RUN; at++) {
      const kind = classOf(text.charCodeAt(at));
      if (kind === MARK) continue;
      if (kind !== HAN) break;
      end = at + 1;
      count++;
    }
    const run = text.slice(start, end);
    this.chineseRuns.push(count < run.length ? run.replace(/\P{sc=Han}/gu, "") : run);
    return this.add(~start, end);
  }

  private scanUnspaced(text: string, start: number, limit: number): number {
    const goesOn = (kind: number) => kind === UNSPACED || (kind === HAN && this.isJapanese);
    let end = start + 1;
    while (end < limit && end - start < LONGEST_RUN && goesOn(classAt(text, end))) end++;
    for (const { index, segment, isWordLike } of segmenter().segment(text.slice(start, end))) {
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

/** The index after so many Chinese characters, whatever marks stand between them. */
function afterCharacters(text: string, start: number, count: number): number {
  let end = start;
  for (let left = count; left > 0; end++) if (classAt(text, end) !== MARK) left--;
  return end;
}
