import { type JoinedText, readPassage } from "../../keywords/passage.ts";
import { rankWords } from "../../keywords/word-graph.ts";
import { STOP, type TextOptions } from "../../text/analyzer.ts";
import { classAt, DIGIT } from "../../text/characters.ts";
import type { Parts } from "../../text/document.ts";
import { sentences as splitSentences } from "../../text/sentences.ts";
import { spellingOf } from "../../text/terms.ts";
import { type DateMention, dateMentions } from "./dates.ts";
import { chooseKeywords } from "./keywords.ts";
import { Names, type WordRange } from "./names.ts";

interface Place {
  readonly start: number;
  readonly end: number;
}

export const KIND = { word: 0, name: 1, number: 2, day: 3, year: 4, weekday: 5 } as const;
export type TermKind = (typeof KIND)[keyof typeof KIND];

/** An article's distinct words, numbers and dates, as parallel lists in order of first occurrence. */
export class Terms {
  /** What a term shares with its other spellings, in any article. */
  readonly keys: string[] = [];
  readonly kinds: TermKind[] = [];
  /** By the built-in tables, so that no other article has a say. */
  readonly rarities: number[] = [];
  /** By TextRank; an average word has 1. */
  readonly ranks: number[] = [];
  /** Where it is first written. */
  readonly starts: number[] = [];
  readonly ends: number[] = [];

  add(key: string, kind: TermKind, rarity: number, rank: number, { start, end }: Place): number {
    this.kinds.push(kind);
    this.rarities.push(rarity);
    this.ranks.push(rank);
    this.starts.push(start);
    this.ends.push(end);
    return this.keys.push(key) - 1;
  }
}

export const writtenTerm = ({ text, terms }: Article, term: number) =>
  text.slice(terms.starts[term], terms.ends[term]);

export interface Keyword {
  readonly term: number;
  readonly text: string;
  readonly isName: boolean;
}

/** A document, read once for all the pairs that it is in. */
export interface Article extends JoinedText {
  readonly terms: Terms;
  readonly sentences: readonly (Place & { terms: readonly number[] })[];
  readonly keywords: readonly Keyword[];
  readonly dates: readonly DateMention[];
  /** The share of its words that are Chinese. */
  readonly chinese: number;
}

const DATE_RARITY = { day: 9, year: 6, weekday: 5 };
/** A number, alone or as in "6.1-magnitude" and "40km"; but not "76ers" or "5G". */
const NUMERAL = /^\d[\d.,]*(?=$|%|-|[a-z]{1,2}$|[AP]M$)/;

export function readArticle(parts: Parts, options: TextOptions): Article {
  const passage = readPassage(parts, options);
  const { text, bodyStart, words } = passage;
  const spans = splitSentences(text);
  let next = 0;
  const ranges = spans.map(({ end }): WordRange => {
    const first = next;
    while (next < words.length && words[next].start < end) next++;
    return [first, next];
  });
  const names = new Names(passage, ranges);
  const ranks = rankWords(
    passage,
    words.map(({ entry }) => entry?.rarity ?? 0),
  );
  const dates = dateMentions(text);

  const terms = new Terms();
  const termOfVertex = passage.counts.map(() => -1);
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
  const sentences = ranges.map(([first, end], index) => {
    const found: number[] = [];
    for (let at = first; at < end; at++) {
      for (; nextDate < dates.length && dates[nextDate].start < words[at].end; nextDate++) {
        const { kind, value } = dates[nextDate];
        found.push(figure(kind, value, DATE_RARITY[kind], dates[nextDate]));
      }
      const term = nextDate > 0 && words[at].start < dates[nextDate - 1].end ? -1 : termAt(at);
      if (term >= 0) found.push(term);
    }
    return { start: spans[index].start, end: spans[index].end, terms: found };
  });

  const keywords = chooseKeywords(passage, firstWords, names, ranks).map(({ word, text }) => ({
    term: termOfVertex[word.vertex],
    text,
    isName: names.isSure(word),
  }));
  const chinese = firstWords.filter((at) => words[at].entry?.isChinese).length / (firstWords.length || 1);
  return { text, bodyStart, terms, sentences, keywords, dates, chinese };
}

/** 3 and 100 turn up anywhere; 6.1 and 2,437 do not. */
function numberRarity(numeral: string): number {
  return Math.min(12, 2 + 2.5 * numeral.slice(0, 20).replace(".", "").replace(/0+$/, "").length);
}
