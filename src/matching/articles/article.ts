import { addScaled, normalize } from "../../core/matrix.ts";
import { type JoinedText, joinParts } from "../../keywords/passage.ts";
import { CONTENT, STOP } from "../../text/analyzer.ts";
import { classAt, DIGIT, narrow } from "../../text/characters.ts";
import type { Parts } from "../../text/document.ts";
import type { TextOptions } from "../../text/options.ts";
import type { Entry } from "../../text/words/entry.ts";
import { UNKNOWN_RARITY } from "../../text/words/rarity.ts";
import { type DateMention, dateMentions } from "./dates.ts";
import { nameVotes, VOTE } from "./names.ts";
import { quantityAt } from "./quantities.ts";
import { KIND, orderOfKeys, pickTerms, type Terms, toUnitLength, type Weighted } from "./terms.ts";
import { glossaryOf, keyOf, lexiconFor, MEANINGS, newsFactorOf, type Word } from "./words.ts";

/** A document, read once for all the pairs that it is in. No other article has a say in it. */
export interface Article extends JoinedText {
  readonly terms: Terms;
  /** The term of each word, number and date, and where it is written. Stop words are left out. */
  readonly tokens: readonly number[];
  readonly starts: readonly number[];
  readonly ends: readonly number[];
  /** For each term, how it may be shown. */
  readonly uses: readonly number[];
  /** The sorted hashes of its runs of two terms. */
  readonly pairs: Int32Array;
  /** The mean vector of its words other than names, which tells what kind of thing happened. */
  readonly meaning: Float32Array;
  /** The roots of its words, by which 地震 meets 震区 and "Iran" meets "Iranian". */
  readonly roots: Weighted;
  readonly dates: readonly DateMention[];
  /** The share of its words that are Chinese. */
  readonly chinese: number;
}

/** From the least fit to be a keyword to the most. A name needs more than its rarity to be shown as one. */
export const USE = { none: 0, word: 1, noun: 2, name: 3 };

export const titleOf = ({ text, bodyStart }: JoinedText) => text.slice(0, Math.max(0, bodyStart - 2));
export const bodyOf = ({ text, bodyStart }: JoinedText) => text.slice(bodyStart);
export const writtenTerm = ({ text, terms, starts, ends }: Article, term: number) =>
  text.slice(starts[terms.firsts[term]], ends[terms.firsts[term]]);

/** So many tokens are about a news article's first paragraph. */
export const LEAD = 40;
const DATE_RARITY = { day: 9, year: 6, weekday: 5 };
/** Words no rarer than this weigh nothing. */
const COMMON = 3;

/** A term while its article is read. */
interface Draft {
  readonly key: number;
  readonly kind: number;
  readonly first: number;
  readonly rarity: number;
  readonly specificity: number;
  readonly entry?: Entry;
  readonly word?: Word;
  count: number;
  emphasis: number;
  votes: number;
  isAttested: boolean;
}

export function readArticle(parts: Parts, options: TextOptions): Article {
  const { text, bodyStart } = joinParts(parts);
  const lexicon = lexiconFor(options);
  const wordOf = glossaryOf(lexicon);
  const found = lexicon.analyzer.analyze(text);
  const votes = nameVotes(text, found, lexicon);
  const narrowed = narrow(text);
  const mentioned = dateMentions(narrowed);

  const drafts: Draft[] = [];
  const rows = new Map<number, number>();
  const [tokens, starts, ends]: number[][] = [[], [], []];
  function add(start: number, end: number, key: number, kind: number, rarity: number, at = -1): void {
    let row = rows.get(key);
    if (row === undefined) {
      const word = at < 0 ? undefined : wordOf(found.terms[at]);
      row = drafts.length;
      rows.set(key, row);
      drafts.push({
        key,
        kind,
        first: tokens.length,
        rarity,
        specificity: Math.max(0.1, (word?.rarity ?? rarity) - COMMON) * newsFactorOf(key),
        entry: word && lexicon.entryOf(found.spellings[at]),
        word,
        count: 0,
        emphasis: 0,
        votes: 0,
        isAttested: false,
      });
    }
    const draft = drafts[row];
    draft.count++;
    draft.emphasis += LEAD / (LEAD + tokens.length);
    if (at >= 0) draft.votes += votes[at];
    if (at >= 0 && votes[at] === VOTE.surely) draft.isAttested = true;
    tokens.push(row);
    starts.push(start);
    ends.push(end);
  }

  const dates: DateMention[] = [];
  for (let at = 0, nextDate = 0, done = 0; at < found.terms.length; at++) {
    const start = found.starts[at];
    const end = found.ends[at];
    for (; nextDate < mentioned.length && mentioned[nextDate].start < end; nextDate++) {
      const date = mentioned[nextDate];
      // One that ends before this token lies in an aside, such as a link.
      if (date.end <= start && date.start >= (found.ends[at - 1] ?? 0)) continue;
      if (date.start < done) continue;
      dates.push(date);
      add(date.start, date.end, keyOf(`${date.kind} ${date.value}`), KIND[date.kind], DATE_RARITY[date.kind]);
      done = date.end;
    }
    if (start < done || found.kinds[at] === STOP) continue;
    const quantity = classAt(text, start) === DIGIT && quantityAt(narrowed, start, end);
    if (quantity) {
      add(quantity.start, quantity.end, keyOf(quantity.value), KIND.number, quantity.rarity);
      done = quantity.end;
    } else if (found.kinds[at] === CONTENT)
      add(
        start,
        end,
        wordOf(found.terms[at]).key,
        KIND.word,
        lexicon.entryOf(found.spellings[at]).rarity,
        at,
      );
  }

  const terms = termsOf(drafts);
  const order = orderOfKeys(terms.keys);
  const sortedRows = order.slice();
  for (let at = 0; at < order.length; at++) sortedRows[order[at]] = at;
  const words = drafts.filter(({ entry }) => entry);
  return {
    text,
    bodyStart,
    terms: pickTerms(terms, order),
    tokens: tokens.map((row) => sortedRows[row]),
    starts,
    ends,
    uses: order.map((row) => useOf(drafts[row], ends[drafts[row].first] - starts[drafts[row].first])),
    pairs: pairsOf(tokens.map((row) => terms.keys[row])),
    meaning: meaningOf(drafts, terms),
    roots: rootsOf(drafts, terms),
    dates,
    chinese: words.filter(({ entry }) => entry?.isChinese).length / (words.length || 1),
  };
}

const termsOf = (drafts: readonly Draft[]): Terms => ({
  keys: drafts.map(({ key }) => key),
  kinds: drafts.map(({ kind, votes }) => (votes > 0 ? KIND.name : kind)),
  counts: drafts.map(({ count }) => count),
  firsts: drafts.map(({ first }) => first),
  rarities: drafts.map(({ rarity }) => rarity),
  weights: drafts.map(({ emphasis, specificity }) => Math.sqrt(emphasis) * specificity),
});

function useOf({ entry, count, votes, isAttested }: Draft, length: number): number {
  if (!entry || (entry.isChinese && length === 1)) return USE.none;
  // Two characters that no list knows, and that come together only once, are most often jieba's bad guess.
  if (entry.isChinese && length === 2 && count === 1 && entry.rarity === UNKNOWN_RARITY) return USE.none;
  if (votes > 0) return isAttested ? USE.name : USE.word;
  if (entry.wordClass === "noun" || entry.wordClass === "nounOrVerb") return USE.noun;
  return entry.wordClass === "adverb" || entry.wordClass === "other" ? USE.none : USE.word;
}

export function pairsOf(keys: readonly number[]): Int32Array {
  const pairs = new Int32Array(Math.max(0, keys.length - 1));
  for (let at = 0; at < pairs.length; at++) pairs[at] = (Math.imul(keys[at], 0x9e3779b1) + keys[at + 1]) >> 1;
  pairs.sort();
  let distinct = 0;
  for (let at = 0; at < pairs.length; at++)
    if (at === 0 || pairs[at] !== pairs[distinct - 1]) pairs[distinct++] = pairs[at];
  return pairs.subarray(0, distinct);
}

/** News says what happened at once, so the first words stand for the rest, unless a later one recurs. */
const isTelling = ({ first, count }: Draft) => first < 2 * LEAD || count > 2;

function rootsOf(drafts: readonly Draft[], terms: Terms): Weighted {
  const [all, allWeights]: number[][] = [[], []];
  for (let row = 0; row < drafts.length; row++) {
    const { word } = drafts[row];
    if (!word || !isTelling(drafts[row])) continue;
    for (let end = word.head === word.tail ? 1 : 0; end < 2; end++) {
      all.push(end === 0 ? word.head : word.tail);
      allWeights.push(terms.weights[row]);
    }
  }
  const [keys, weights]: number[][] = [[], []];
  for (const at of orderOfKeys(all)) {
    if (all[at] === keys[keys.length - 1])
      weights[keys.length - 1] = Math.max(weights[keys.length - 1], allWeights[at]);
    else weights[keys.push(all[at]) - 1] = allWeights[at];
  }
  return { keys, weights: toUnitLength(weights) };
}

function meaningOf(drafts: readonly Draft[], { kinds, weights }: Terms): Float32Array {
  const meaning = new Float32Array(MEANINGS);
  for (let row = 0; row < drafts.length; row++) {
    const { word } = drafts[row];
    if (word && kinds[row] === KIND.word && isTelling(drafts[row]))
      addScaled(meaning, word.vector, weights[row]);
  }
  normalize(meaning);
  return meaning;
}
