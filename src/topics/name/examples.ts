import { topIndices } from "../../core/arrays.ts";
import { keySentences } from "../../summary/key-sentences.ts";
import { Pool, type Source } from "../../summary/pool.ts";
import { asidesOf } from "../../text/asides/asides.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { decodeEntities } from "../../text/markup.ts";
import type { TextOptions } from "../../text/options.ts";
import { sentences } from "../../text/sentences/sentences.ts";
import { ownCosines } from "../assign/affinity.ts";
import type { Evidence } from "../assign/evidence.ts";
import { groupCopies } from "../discover/copies.ts";
import { dissentsOf } from "./dissent.ts";

export const TYPICAL_DOCUMENTS = 3;
/** A topic's summary is drawn from the openings of this many of its most typical documents. */
const SOURCES = 10;
const OPENING_TOKENS = 80;
const SUMMARY_SENTENCES = 2;
const LONGEST_SENTENCE = 300;
/** "Love it" lies at the centre of its topic, but tells nothing. A text with fewer content words than this loses for each. */
const TELLING_WORDS = 3;
const PER_MISSING_WORD = 0.25;

/**
 * Each text's cosine to the rest of its topic. It is 2 lower for a text that says the opposite of most of them, and
 * -Infinity for all but the first of some copies.
 */
export function typicalityOf(corpus: Corpus, evidence: Evidence, labels: Int32Array): Float32Array {
  const { firsts } = groupCopies(corpus.texts, evidence);
  const distinct = new Int32Array(labels.length).fill(-1);
  for (const row of firsts) distinct[row] = labels[row];
  const { vectors, words = vectors } = evidence;
  const { offsets, tokens } = corpus;
  function missingWords(row: number): number {
    const opening = tokens.subarray(
      offsets[row],
      Math.min(offsets[row + 1], offsets[row] + 2 * TELLING_WORDS),
    );
    return Math.max(0, TELLING_WORDS - new Set(opening).size);
  }
  const dissents = dissentsOf(corpus, labels);
  return ownCosines(vectors.cols > 0 ? vectors : words, distinct).map((cosine, row) =>
    distinct[row] < 0 ? -Infinity : cosine - 2 * dissents[row] - PER_MISSING_WORD * missingWords(row),
  );
}

/** A topic's distinct documents that lie nearest its centre, nearest first. */
export function mostTypical(members: readonly number[], typicality: Float32Array): number[] {
  const agreeing = members.filter((member) => typicality[member] > -1);
  const distinct =
    agreeing.length > 0 ? agreeing : members.filter((member) => typicality[member] > -Infinity);
  return topIndices(
    distinct.map((member) => typicality[member]),
    SOURCES,
  ).map((at) => distinct[at]);
}

/** The sentences of a topic's typical documents that best speak of its leading terms. */
export async function summarizeTopic(
  corpus: Corpus,
  typical: readonly number[],
  terms: readonly number[],
  options: TextOptions,
): Promise<string[]> {
  const pool = new Pool(corpus.terms);
  for (const text of typical) pool.add(openingOf(corpus, text, options));
  const summary = await keySentences(pool, terms, { sentences: SUMMARY_SENTENCES });
  return summary.map(({ text }) => {
    const characters = [...decodeEntities(text).replace(/\s+/g, " ").trim()];
    return characters.slice(0, LONGEST_SENTENCE).join("") + (characters.length > LONGEST_SENTENCE ? "…" : "");
  });
}

/** The start of a text, up to the end of a sentence. */
function openingOf({ texts, offsets, tokens, starts }: Corpus, index: number, options: TextOptions): Source {
  const [first, end] = [offsets[index], offsets[index + 1]];
  const from = end - first > OPENING_TOKENS ? starts[first + OPENING_TOKENS] : Infinity;
  const [rest] = sentences(texts[index].slice(from, from + 2 * LONGEST_SENTENCE));
  const text = texts[index].slice(0, from + (rest?.end ?? 0));
  return {
    text,
    asides: asidesOf(texts[index], options).filter(({ start }) => start < text.length),
    terms: tokens.subarray(first, end),
    starts: starts.subarray(first, end),
  };
}
