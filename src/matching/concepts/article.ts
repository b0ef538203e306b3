import { type JoinedText, type Passage, readPassage } from "../../keywords/passage.ts";
import { rankWords } from "../../keywords/word-graph.ts";
import { STOP, type TextOptions } from "../../text/analyzer.ts";
import { classAt, DIGIT } from "../../text/characters.ts";
import type { Parts } from "../../text/document.ts";
import { sentences as splitSentences } from "../../text/sentences/sentences.ts";
import { spellingOf } from "../../text/words/terms.ts";
import { type DateMention, dateMentions } from "./dates.ts";
import { chooseKeywords } from "./keywords.ts";
import { Names, type WordRange } from "./names.ts";
import { KIND, type Place, type Terms, TermsBuilder } from "./terms.ts";

/** Some tokens in a row: those from `from` up to `to`. */
export interface Stretch {
  readonly from: number;
  readonly to: number;
}

export interface Keyword {
  readonly term: number;
  readonly text: string;
  readonly isName: boolean;
}

/** A document, read once for all the pairs that it is in. */
export interface Article extends JoinedText {
  readonly terms: Terms;
  /** The term of each word, number and date. Stop words are left out. */
  readonly tokens: Int32Array;
  readonly sentences: readonly (Place & Stretch)[];
  readonly keywords: readonly Keyword[];
  readonly dates: readonly DateMention[];
  /** The share of its words that are Chinese. */
  readonly chinese: number;
}

export const titleOf = ({ text, bodyStart }: Article) => text.slice(0, Math.max(0, bodyStart - 2));
export const bodyOf = ({ text, bodyStart }: Article) => text.slice(bodyStart);
export const writtenTerm = ({ text, terms }: Article, term: number) =>
  text.slice(terms.starts[term], terms.ends[term]);

const DATE_RARITY = { day: 9, year: 6, weekday: 5 };
/** A number, alone or as in "6.1-magnitude" and "40km"; but not "76ers" or "5G". */
const NUMERAL = /^\d[\d.,]*(?=$|%|-|[a-z]{1,2}$|[AP]M$)/;

export const readArticle = (parts: Parts, options: TextOptions) => articleIn(readPassage(parts, options));

export function articleIn(passage: Passage): Article {
  const { text, bodyStart, words } = passage;
  const spans = splitSentences(text);
  const ranges: WordRange[] = [];
  let next = 0;
  for (const { end } of spans) {
    const first = next;
    while (next < words.length && words[next].start < end) next++;
    ranges.push([first, next]);
  }
  const names = new Names(passage, ranges);
  const ranks = rankWords(
    passage,
    words.map(({ entry }) => entry?.rarity ?? 0),
  );
  const dates = dateMentions(text);

  const terms = new TermsBuilder();
  const termOfVertex = new Int32Array(passage.counts.length).fill(-1);
  const firstWords: number[] = [];
  const figures = new Map<string, number>();
  function figure(kind: keyof typeof KIND, value: string | number, rarity: number, place: Place): number {
    const key = `${kind} ${value}`;
    if (!figures.has(key)) figures.set(key, terms.add(key, KIND[kind], rarity, 0, place));
    return figures.get(key) as number;
  }
  function termAt(at: number): number {
    const { start, end, vertex, term: key, entry, kind } = words[at];
    if (kind === STOP) return -1;
    if (termOfVertex[vertex] >= 0) return termOfVertex[vertex];
    const numeral =
      classAt(key, 0) === DIGIT && NUMERAL.exec(spellingOf(text.slice(start, end)))?.[0].replaceAll(",", "");
    if (numeral) return figure("number", numeral, numberRarity(numeral), words[at]);
    if (!entry) return -1;
    firstWords.push(at);
    const termKind = names.has(words[at]) ? KIND.name : KIND.word;
    termOfVertex[vertex] = terms.add(key, termKind, entry.rarity, ranks[vertex], words[at]);
    return termOfVertex[vertex];
  }

  let nextDate = 0;
  const tokens: number[] = [];
  const sentences: (Place & Stretch)[] = [];
  for (const [first, end] of ranges) {
    const from = tokens.length;
    for (let at = first; at < end; at++) {
      for (; nextDate < dates.length && dates[nextDate].start < words[at].end; nextDate++) {
        const { kind, value } = dates[nextDate];
        tokens.push(figure(kind, value, DATE_RARITY[kind], dates[nextDate]));
      }
      const term = nextDate > 0 && words[at].start < dates[nextDate - 1].end ? -1 : termAt(at);
      if (term >= 0) tokens.push(term);
    }
    const span = spans[sentences.length];
    sentences.push({ start: span.start, end: span.end, from, to: tokens.length });
  }

  const keywords = chooseKeywords(passage, firstWords, names, ranks).map(({ word, text }) => ({
    term: termOfVertex[word.vertex],
    text,
    isName: names.isSure(word),
  }));
  const chinese = firstWords.filter((at) => words[at].entry?.isChinese).length / (firstWords.length || 1);
  return {
    text,
    bodyStart,
    terms: terms.build(),
    tokens: new Int32Array(tokens),
    sentences,
    keywords,
    dates,
    chinese,
  };
}

/** 3 and 100 turn up anywhere; 6.1 and 2,437 do not. */
function numberRarity(numeral: string): number {
  return Math.min(12, 2 + 2.5 * numeral.slice(0, 20).replace(".", "").replace(/0+$/, "").length);
}
