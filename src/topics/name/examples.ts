import { topIndices } from "../../core/arrays.ts";
import { keySentences } from "../../summary/key-sentences.ts";
import { Pool, type Source } from "../../summary/pool.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { decodeEntities } from "../../text/markup.ts";
import { sentences } from "../../text/sentences/sentences.ts";
import { ownCosines } from "../assign/affinity.ts";
import type { Evidence } from "../assign/evidence.ts";
import { groupCopies } from "../discover/copies.ts";

export const TYPICAL_DOCUMENTS = 3;
/** A topic's summary is drawn from the openings of this many of its most typical documents. */
const SOURCES = 10;
const OPENING_TOKENS = 80;
const SUMMARY_SENTENCES = 2;
const LONGEST_SENTENCE = 300;

/** Each text's cosine to the rest of its topic; -Infinity for all but the first of some copies. */
export function typicalityOf(texts: readonly string[], evidence: Evidence, labels: Int32Array): Float32Array {
  const { firsts } = groupCopies(texts, evidence);
  const distinct = new Int32Array(labels.length).fill(-1);
  for (const row of firsts) distinct[row] = labels[row];
  const { vectors, words = vectors } = evidence;
  return ownCosines(vectors.cols > 0 ? vectors : words, distinct).map((cosine, row) =>
    distinct[row] < 0 ? -Infinity : cosine,
  );
}

/** A topic's distinct documents that lie nearest its centre, nearest first. */
export function mostTypical(members: readonly number[], typicality: Float32Array): number[] {
  const distinct = members.filter((member) => typicality[member] > -Infinity);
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
): Promise<string[]> {
  const pool = new Pool();
  for (const text of typical) pool.add(openingOf(corpus, text));
  const summary = await keySentences(pool, terms, { sentences: SUMMARY_SENTENCES });
  return summary.map(({ text }) => {
    const characters = [...decodeEntities(text).replace(/\s+/g, " ").trim()];
    return characters.slice(0, LONGEST_SENTENCE).join("") + (characters.length > LONGEST_SENTENCE ? "…" : "");
  });
}

/** The start of a text, up to the end of a sentence. */
function openingOf({ texts, offsets, tokens, starts }: Corpus, index: number): Source {
  const [first, end] = [offsets[index], offsets[index + 1]];
  const from = end - first > OPENING_TOKENS ? starts[first + OPENING_TOKENS] : Infinity;
  const [rest] = sentences(texts[index].slice(from, from + 2 * LONGEST_SENTENCE));
  return {
    text: texts[index].slice(0, from + (rest?.end ?? 0)),
    terms: tokens.subarray(first, end),
    starts: starts.subarray(first, end),
  };
}
