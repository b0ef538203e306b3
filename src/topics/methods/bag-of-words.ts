import { groupsOf } from "../../core/arrays.ts";
import { poolRows, SparseBuilder, type SparseMatrix } from "../../core/sparse.ts";
import { tfidfOf, tfidfOptions } from "../../encoders/tfidf.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { FEW_DOCUMENTS } from "../assign/space.ts";

/** A corpus as whole words, without those that only one of many documents has. */
export interface BagOfWords {
  readonly corpus: Corpus;
  /** TF-IDF: a row a document, a column a word. */
  readonly weights: SparseMatrix;
  /** Each word's term in the corpus. */
  readonly terms: Int32Array;
}

export function bagOfWords(corpus: Corpus): BagOfWords {
  const minDocuments = corpus.texts.filter((text) => text.trim()).length > FEW_DOCUMENTS ? 2 : 1;
  const { model, vectors } = tfidfOf(corpus, tfidfOptions.parse({ minDocuments, hanCharacters: false }));
  // The corpus's terms come first. After them come words that it has only negated or in compounds, which are left out.
  const termOf = new Map(corpus.terms.map((term, id) => [term, id]));
  const terms = Int32Array.from(model.features.flatMap((feature) => termOf.get(feature) ?? []));
  const { rows, offsets, columns, values } = vectors;
  const weights = new SparseBuilder(values.length);
  for (let row = 0; row < rows; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      if (columns[at] < terms.length) weights.add(columns[at], values[at]);
    weights.endRow();
  }
  return { corpus, weights: weights.build(terms.length), terms };
}

/** Scores a word for a topic, given the share of the topic's documents that hold it. */
type WordScorer = (word: number, share: number) => number;

/** A row a topic and a column a term. Only words of a topic's own documents can name it. */
export function scoreTerms(
  { corpus, weights, terms }: BagOfWords,
  labels: Int32Array,
  scorerOf: (members: readonly number[], topic: number) => WordScorer,
): SparseMatrix {
  const topics = groupsOf(labels);
  const scores = poolRows({ ...weights, values: new Float32Array(weights.values.length).fill(1) }, topics);
  const { offsets, columns, values } = scores;
  for (const [topic, members] of topics.entries()) {
    const score = scorerOf(members, topic);
    for (let at = offsets[topic]; at < offsets[topic + 1]; at++) {
      values[at] = score(columns[at], values[at] / members.length);
      columns[at] = terms[columns[at]];
    }
  }
  return { ...scores, cols: corpus.terms.length };
}
