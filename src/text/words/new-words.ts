import { commonest } from "../../core/arrays.ts";
import { renumber } from "../../core/renumber.ts";
import { classAt, DIGIT } from "../characters.ts";
import { CONTENT } from "../kinds.ts";
import type { TokenList } from "../tokens.ts";
import { classOfChineseWord } from "./chinese.ts";
import { AFFIX, PREFIXES, SUFFIXES } from "./roles.ts";

/** The content words and affixes of one text or of many. Text i has those from `offsets[i]` up to `offsets[i + 1]`. */
export interface Stream {
  readonly texts: readonly string[];
  readonly terms: readonly string[];
  readonly offsets: ArrayLike<number>;
  readonly tokens: Int32Array;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
}

const AFFIXES = new Set(PREFIXES + SUFFIXES);
export const isAffix = (term: string) => AFFIXES.has(term);

const LONGEST = { tokens: 3, characters: 5 };
const LEAST_REPEATS = 3;
/** A run holds at least this share of the occurrences of its rarest part. */
const LEAST_COHESION = 0.6;

/** A run with the same lone character beside it this often is only a part of something, as 递给力 is of 快递给力. */
const FRAGMENT_SHARE = 0.8;

const isChinese = (term: string) => term >= "\u3400" && term < "\ua000" && term[term.length - 1] >= "\u3400";

/**
 * Visits each run of Chinese tokens that may be one word, longest first. The segmenter leaves lone characters where
 * it meets a word that it lacks, so all but one of a run's tokens are those. To return true is to take the tokens.
 */
function forEachRun(
  { terms, offsets, tokens, starts, ends }: Stream,
  isPart: readonly boolean[],
  visit: (first: number, last: number, text: number) => boolean,
): void {
  for (let text = 0; text + 1 < offsets.length; text++) {
    const end = offsets[text + 1];
    for (let first = offsets[text]; first + 1 < end; first++) {
      if (ends[first] !== starts[first + 1] || !isPart[tokens[first]]) continue;
      let last = first;
      for (
        let long = Number(ends[first] - starts[first] > 1);
        last + 1 < Math.min(end, first + LONGEST.tokens);
        last++
      ) {
        const next = last + 1;
        if (ends[next] - starts[next] > 1) long++;
        if (long > 1 || ends[last] !== starts[next] || !isPart[tokens[next]]) break;
        if (ends[next] - starts[first] > LONGEST.characters) break;
      }
      if (last === first || SUFFIXES.includes(terms[tokens[first]])) continue;
      while (last > first && (PREFIXES.includes(terms[tokens[last]]) || !visit(first, last, text))) last--;
      first = last;
    }
  }
}

function wordAt({ terms, tokens }: Stream, first: number, last: number): string {
  let word = "";
  for (let at = first; at <= last; at++) word += terms[tokens[at]];
  return word;
}

/** The terms of one character that touch a run. */
function charactersBeside(
  { terms, offsets, tokens, starts, ends }: Stream,
  first: number,
  last: number,
  text: number,
) {
  const before = first > offsets[text] && ends[first - 1] === starts[first] ? terms[tokens[first - 1]] : "";
  const after =
    last + 1 < offsets[text + 1] && ends[last] === starts[last + 1] ? terms[tokens[last + 1]] : "";
  return [before, after].filter((term) => term.length === 1);
}

interface Run {
  count: number;
  /** The count of its rarest part. */
  rarest: number;
  readonly end: string;
  readonly holders: string[];
  readonly beside: string[];
}

/** The runs that keep recurring, in `leastTexts` different texts or more, and whose parts are seldom apart. */
export function repeatedRuns(stream: Stream, leastTexts: number): string[] {
  const { texts, terms, tokens } = stream;
  if (!terms.some(isChinese)) return [];
  const counts = new Int32Array(terms.length);
  for (let at = 0; at < tokens.length; at++) counts[tokens[at]]++;
  const isPart = terms.map((term, id) => counts[id] >= LEAST_REPEATS && isChinese(term));
  const runs = new Map<string, Run>();
  forEachRun(stream, isPart, (first, last, text) => {
    // After a number comes its unit, as in 19寸液晶.
    if (classAt(texts[text], stream.starts[first] - 1) === DIGIT) return false;
    const word = wordAt(stream, first, last);
    const run = runs.get(word) ?? {
      count: 0,
      rarest: Infinity,
      end: terms[tokens[last]],
      holders: [],
      beside: [],
    };
    if (run.count++ === 0) runs.set(word, run);
    for (let at = first; at <= last; at++) run.rarest = Math.min(run.rarest, counts[tokens[at]]);
    if (run.holders.length < leastTexts && !run.holders.includes(texts[text])) run.holders.push(texts[text]);
    run.beside.push(...charactersBeside(stream, first, last, text));
    return false;
  });
  const words: string[] = [];
  for (const [word, { count, rarest, end, holders, beside }] of runs) {
    if (count < Math.max(LEAST_REPEATS, LEAST_COHESION * rarest) || holders.length < leastTexts) continue;
    const isClause = word.length > 2 && end.length === 1 && classOfChineseWord(end) === "verb";
    const isFragment = commonest(beside)[1] >= FRAGMENT_SHARE * count;
    if (!isClause && !isFragment) words.push(word);
  }
  return words.sort();
}

/** Visits the runs that spell one of some words, leftmost and longest first. */
export function forEachWord(
  stream: Stream,
  words: readonly string[],
  visit: (word: string, first: number, last: number) => void,
): void {
  if (words.length === 0) return;
  const known = new Set(words);
  const characters = new Set(words.join(""));
  const isPart = stream.terms.map((term) => characters.has(term[0]) && isChinese(term));
  forEachRun(stream, isPart, (first, last) => {
    const word = wordAt(stream, first, last);
    if (known.has(word)) visit(word, first, last);
    return known.has(word);
  });
}

/** Joins the runs that one text keeps repeating, and those that are known to be words. */
export function joinOwnWords(list: TokenList, known: readonly string[] = []): void {
  if (!/[\u3400-\u9fff]/.test(list.text)) return;
  const { terms: ids, kinds, starts, ends } = list.view();
  const tokens = ids.slice();
  const terms = renumber(tokens).map((id) => list.vocabulary.terms.keys[id]);
  const noPart = terms.push("") - 1;
  for (let at = 0; at < tokens.length; at++)
    if (kinds[at] !== CONTENT && !list.has(at, AFFIX)) tokens[at] = noPart;
  const stream = { texts: [list.text], terms, offsets: [0, list.length], tokens, starts, ends };
  forEachWord(stream, [...known, ...repeatedRuns(stream, 1)], (word, first, last) =>
    list.join(first, last, word),
  );
  list.close();
}
