import { commonest } from "../../core/arrays.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { spellingOf } from "../../text/words/terms.ts";

/** A stretch of one text's tokens, from `first` to `last` inclusive. */
export interface Occurrence {
  readonly text: number;
  readonly first: number;
  readonly last: number;
}

export interface Phrase {
  readonly terms: readonly number[];
  /** In its commonest spelling. */
  readonly text: string;
}

const MAX_TOKENS = 3;
const MAX_CHINESE_CHARACTERS = 8;
/** A word gives way to a phrase that holds this share of its occurrences. */
const DOMINANT_SHARE = 0.55;
const MIN_OCCURRENCES = 3;

/** Grows a word into the phrase that it mostly stands in, as "Blair" into "Tony Blair", if there is one. */
export function growPhrase(corpus: Corpus, wordOccurrences: readonly Occurrence[]): Phrase {
  const needed = Math.max(MIN_OCCURRENCES, DOMINANT_SHARE * wordOccurrences.length);
  let occurrences = wordOccurrences;
  for (let length = 1; length < MAX_TOKENS; length++) {
    const [right, left] = [extend(corpus, occurrences, 1), extend(corpus, occurrences, -1)];
    const longer = right.length >= left.length ? right : left;
    if (longer.length < needed || isTooLong(spell(corpus, longer[0])) || isUnit(corpus, longer)) break;
    occurrences = longer;
  }
  return asWritten(corpus, occurrences);
}

/** The word or phrase of some occurrences, as it is mostly written. */
export function asWritten(corpus: Corpus, occurrences: readonly Occurrence[]): Phrase {
  const { first, last } = occurrences[0];
  const [text = ""] = commonest(occurrences.map((occurrence) => spell(corpus, occurrence)));
  return { terms: [...corpus.tokens.subarray(first, last + 1)], text };
}

/** Whether a word mostly follows a number, as "billion" and 万亩 do. */
export function isUnit({ texts, starts }: Corpus, occurrences: readonly Occurrence[]): boolean {
  const counted = occurrences.filter(({ text, first }) =>
    /\d(?:[多余]| )?$/.test(texts[text].slice(Math.max(0, starts[first] - 2), starts[first])),
  );
  return counted.length >= Math.max(MIN_OCCURRENCES, DOMINANT_SHARE * occurrences.length);
}

/** The occurrences that go on with the commonest next (1) or previous (-1) word, taking that word in. */
function extend(corpus: Corpus, occurrences: readonly Occurrence[], side: 1 | -1): Occurrence[] {
  const neighbourOf = ({ first, last }: Occurrence) => (side > 0 ? last + 1 : first - 1);
  const joined = occurrences.filter((found) =>
    touchesNext(corpus, found.text, side > 0 ? found.last : found.first - 1),
  );
  const [term] = commonest(joined.map((found) => corpus.tokens[neighbourOf(found)]));
  return joined
    .filter((found) => corpus.tokens[neighbourOf(found)] === term)
    .map((found) => ({ ...found, [side > 0 ? "last" : "first"]: neighbourOf(found) }));
}

/** Whether at most a space parts a token from the next. */
function touchesNext({ texts, offsets, starts, ends }: Corpus, text: number, token: number): boolean {
  if (token < offsets[text] || token + 1 >= offsets[text + 1]) return false;
  const gap = starts[token + 1] - ends[token];
  return gap === 0 || (gap === 1 && texts[text][ends[token]] === " ");
}

function spell({ texts, starts, ends }: Corpus, { text, first, last }: Occurrence): string {
  return spellingOf(texts[text].slice(starts[first], ends[last]));
}

function isTooLong(spelling: string): boolean {
  return (spelling.match(/\p{Script=Han}/gu)?.length ?? 0) > MAX_CHINESE_CHARACTERS;
}
