import { range, sum } from "../../core/arrays.ts";
import { standsAlone } from "../../keywords/candidates.ts";
import { type JoinedText, type Passage, readPassage } from "../../keywords/passage.ts";
import { rankWords } from "../../keywords/word-graph.ts";
import { FILLER, type TextOptions } from "../../text/analyzer.ts";
import type { Parts } from "../../text/document.ts";
import { sentences as splitSentences } from "../../text/sentences.ts";
import { spellingOf } from "../../text/terms.ts";
import { type DateMention, dateMentions } from "./dates.ts";
import { findNames, nameAround, type WordRange } from "./names.ts";

export type TermKind = "word" | "name" | "number" | DateMention["kind"];

export interface Term {
  /** What it shares with its other spellings, in any article. */
  readonly key: string;
  readonly kind: TermKind;
  /** By the built-in tables, so that no other article has a say. */
  readonly rarity: number;
  /** Its TextRank; an average word has 1. */
  readonly rank: number;
  /** Where it is first written. */
  readonly start: number;
  readonly end: number;
}

/** A document, read once for all the pairs that it is in. Terms are numbered in order of first occurrence. */
export interface Article extends JoinedText {
  readonly terms: readonly Term[];
  readonly sentences: readonly { start: number; end: number; terms: readonly number[] }[];
  /** Its leading names and words. A name of several words goes by the best ranked of them. */
  readonly keywords: readonly { term: number; text: string }[];
  readonly dates: readonly DateMention[];
  /** The share of its words that are Chinese. */
  readonly chinese: number;
}

const MOST_NAMES = 8;
const MOST_WORDS = 8;
const DATE_RARITY = { day: 9, year: 6, weekday: 5 };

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
  const isName = findNames(passage, ranges);
  const rarities = words.map(({ entry }) => entry?.rarity ?? 0);
  const ranks = rankWords(passage, rarities);
  const dates = dateMentions(text);

  const terms: Term[] = [];
  const termOfVertex = passage.counts.map(() => -1);
  const termOfFigure = new Map<string, number>();
  const figure = (key: string, kind: TermKind, rarity: number, start: number, end: number) => {
    if (!termOfFigure.has(key))
      termOfFigure.set(key, terms.push({ key, kind, rarity, rank: 0, start, end }) - 1);
    return termOfFigure.get(key) as number;
  };
  const firstWords: number[] = [];
  let nextDate = 0;
  const sentences = ranges.map(([first, last], index) => {
    const found: number[] = [];
    for (let at = first; at < last; at++) {
      const { start, end, vertex, term: key, entry, kind } = words[at];
      for (; dates[nextDate]?.start < end; nextDate++) {
        const date = dates[nextDate];
        found.push(
          figure(`${date.kind} ${date.value}`, date.kind, DATE_RARITY[date.kind], date.start, date.end),
        );
      }
      if (nextDate > 0 && start < dates[nextDate - 1].end) continue;
      if (entry) {
        if (termOfVertex[vertex] < 0) {
          const kind = isName[vertex] ? "name" : "word";
          termOfVertex[vertex] =
            terms.push({ key, kind, rarity: entry.rarity, rank: ranks[vertex], start, end }) - 1;
          if (standsAlone(words[at])) firstWords.push(at);
        }
        found.push(termOfVertex[vertex]);
      } else if (kind === FILLER && /^\d/.test(key)) {
        const digits = key.replaceAll(",", "");
        found.push(figure(`number ${digits}`, "number", numberRarity(digits), start, end));
      }
    }
    return { start: spans[index].start, end: spans[index].end, terms: found };
  });

  const keywords = chooseKeywords(passage, firstWords, isName, ranks).map(({ vertex, text }) => ({
    term: termOfVertex[vertex],
    text,
  }));
  const chinese = sum(firstWords.map((at) => Number(words[at].entry?.isChinese))) / (firstWords.length || 1);
  return { text, bodyStart, terms, sentences, keywords, dates, chinese };
}

/** 3 and 100 turn up anywhere; 6.1 and 2,437 do not. */
function numberRarity(digits: string): number {
  return Math.min(12, 2 + 2.5 * digits.replace(/\D/g, "").replace(/0+$/, "").length);
}

/** The best-ranked names and other words, given where each term first stands. */
function chooseKeywords(
  passage: Passage,
  firstWords: readonly number[],
  isName: boolean[],
  ranks: Float64Array,
) {
  const { text, words } = passage;
  const rarityAt = (at: number) => words[at].entry?.rarity ?? 0;
  const merit = (at: number) => ranks[words[at].vertex] * rarityAt(at);
  const chosen: { vertex: number; text: string }[] = [];
  const room = { names: MOST_NAMES, words: MOST_WORDS };
  for (const at of firstWords.toSorted((a, b) => merit(b) - merit(a))) {
    const group = isName[words[at].vertex] ? "names" : "words";
    if (room[group] === 0 || (group === "words" && !canBeKeyword(words[at].entry?.wordClass))) continue;
    const [first, end] = nameAround(passage, isName, at);
    const isShadowed = range(end - first).some((offset) =>
      chosen.some(({ vertex }) => vertex === words[first + offset].vertex),
    );
    if (isShadowed) continue;
    room[group]--;
    const written = spellingOf(text.slice(words[first].start, words[end - 1].end));
    chosen.push({ vertex: words[at].vertex, text: written.replace(/(?<=.)['’]s$/, "") });
  }
  return chosen;
}

const canBeKeyword = (wordClass?: string) => wordClass !== "adverb" && wordClass !== "other";
