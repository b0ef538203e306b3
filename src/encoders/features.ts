import { Numbering } from "../core/numbering.ts";
import { SparseBuilder, type SparseMatrix } from "../core/sparse.ts";
import { hasHan } from "../text/characters.ts";
import type { Corpus } from "../text/corpus/corpus.ts";
import { simplify } from "../text/words/chinese.ts";
import { isEnglishStopWord } from "../text/words/stop-words.ts";
import { coreOf, spellingOf } from "../text/words/terms.ts";

export interface FeatureOptions {
  /** The longest run of words to count as one feature; 0 for no words. */
  readonly wordNgrams: number;
  /** The shortest and longest run of characters to count, within stretches of letters and digits. */
  readonly charNgrams?: readonly [number, number];
  /** Also count each character of a Chinese word, which ties 球队 to 球员 when texts are short. */
  readonly hanCharacters: boolean;
  /** Also count the English stop words beside content words, which tell "why" from "how long". */
  readonly functionWords?: boolean;
}

export interface Features {
  readonly names: readonly string[];
  /** How often each text holds each feature. */
  readonly counts: SparseMatrix;
}

/** What "not clean" counts for "clean", and 小米14 for 小米: enough to share a subject, too little to pass for it. */
const CORE_WEIGHT = 0.5;

export function countFeatures(corpus: Corpus, options: FeatureOptions): Features {
  const { texts, terms, offsets, tokens } = corpus;
  const { wordNgrams, charNgrams } = options;
  const names = new Numbering();
  const words = wordNgrams > 0 ? terms.map((term) => names.idOf(term)) : [];
  const partsOfTerm = terms.map((term) => partsOf(term, options)?.map((part) => names.idOf(part)));
  const partWeights = terms.map((term) => (wordNgrams > 0 && coreOf(term) ? CORE_WEIGHT : 1));
  let most = wordNgrams * tokens.length;
  if (partsOfTerm.some(Boolean))
    for (let at = 0; at < tokens.length; at++) most += partsOfTerm[tokens[at]]?.length ?? 0;
  const counts = new SparseBuilder(most);
  for (const [index, text] of texts.entries()) {
    const end = offsets[index + 1];
    for (let at = offsets[index]; at < end; at++) {
      const term = tokens[at];
      if (wordNgrams > 0) counts.add(words[term], 1);
      const parts = partsOfTerm[term];
      if (parts) for (const part of parts) counts.add(part, partWeights[term]);
      for (let n = 1, phrase = terms[term]; n < wordNgrams && at + n < end; n++) {
        phrase += ` ${terms[tokens[at + n]]}`;
        counts.add(names.idOf(phrase), 1);
      }
    }
    if (options.functionWords)
      for (const word of functionWordsOf(corpus, index)) counts.add(names.idOf(word), 1);
    if (charNgrams)
      for (const gram of characterNgrams(text, charNgrams)) counts.add(names.idOf(`"${gram}"`), 1);
    counts.endRow();
  }
  return { names: names.keys, counts: counts.build(names.keys.length) };
}

/** What else counts with a term. "No refund" is still about refunds, and "Windows 11" about Windows. */
function partsOf(term: string, { wordNgrams, hanCharacters }: FeatureOptions): string[] | undefined {
  const core = coreOf(term);
  if (core && wordNgrams > 0) return [core];
  const word = core ?? term;
  return hanCharacters && word.length > 1 && hasHan(word) ? [...word] : undefined;
}

/** A longer stretch without a content word is one that was set aside. */
const LONGEST_GAP = 40;

function* functionWordsOf({ texts, offsets, starts, ends }: Corpus, index: number): Generator<string> {
  const [first, end, text] = [offsets[index], offsets[index + 1], texts[index]];
  for (let at = first; at <= end && first < end; at++) {
    const gap = text.slice(at > first ? ends[at - 1] : 0, at < end ? starts[at] : text.length);
    if (gap.length > 1 && gap.length <= LONGEST_GAP)
      yield* gap
        .toLowerCase()
        .split(/[^a-z]+/)
        .filter(isEnglishStopWord);
  }
}

/** As scikit-learn's `char_wb`, where any punctuation counts as a space. */
function* characterNgrams(text: string, [shortest, longest]: readonly [number, number]): Generator<string> {
  const spelling = spellingOf(text).toLowerCase();
  for (const [stretch] of (hasHan(spelling) ? simplify(spelling) : spelling).matchAll(
    /[\p{L}\p{M}\p{N}]+/gu,
  )) {
    const padded = ` ${stretch} `;
    for (let n = Math.min(shortest, padded.length); n <= Math.min(longest, padded.length); n++) {
      for (let start = 0; start + n <= padded.length; start++) yield padded.slice(start, start + n);
    }
  }
}
