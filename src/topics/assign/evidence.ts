import { zeros } from "../../core/matrix.ts";
import { pickSparseRows, type SparseMatrix, sliceSparseRows } from "../../core/sparse.ts";
import { isSparse, sliceVectors, unitRows, type Vectors } from "../../core/vectors.ts";

/** What is known of each text, a row each. */
export interface Evidence {
  /** Of unit length. They have no columns where the words alone decide. */
  readonly vectors: Vectors;
  /** TF-IDF weights, unless given vectors alone decide. */
  readonly words?: SparseMatrix;
  /** How much the words count beside the vectors, if not `FULL_WORD_WEIGHT`. */
  readonly wordWeight?: number;
  /** 1 for a text in Chinese and 0 for any other, where topics are to span both. */
  readonly languages?: Uint8Array;
  /**
   * Where only the corpus's own words are known: turns a cosine between known words into one that counts the unknown
   * words too, and allows for length.
   */
  readonly familiarity?: Float32Array;
  /** Where the words alone decide: the share of each text's weight that lies in known words. */
  readonly knownShares?: Float32Array;
}

export const LANGUAGES = 2;
/** Beside LSA alone, a nat of likelihood a word counts as this much cosine. */
export const FULL_WORD_WEIGHT = 1.4;

/** Some rows, in memory that threads share. */
export function pickEvidence(evidence: Evidence, rows: readonly number[]): Evidence {
  const { vectors, words, wordWeight, languages, familiarity, knownShares } = evidence;
  const picked = unitRows(vectors, rows, zeros);
  return {
    vectors: picked,
    words: words === vectors && isSparse(picked) ? picked : words && pickSparseRows(words, rows),
    wordWeight,
    languages: languages && Uint8Array.from(rows, (row) => languages[row]),
    familiarity: familiarity && Float32Array.from(rows, (row) => familiarity[row]),
    knownShares: knownShares && Float32Array.from(rows, (row) => knownShares[row]),
  };
}

/** Rows `start` up to `end`, as a task for another thread may hold them. */
export function sliceEvidence(evidence: Evidence, start: number, end: number): Evidence {
  const { vectors, words, wordWeight, languages, familiarity, knownShares } = evidence;
  return {
    vectors: sliceVectors(vectors, start, end),
    words: words && sliceSparseRows(words, start, end),
    wordWeight,
    languages: languages?.slice(start, end),
    familiarity: familiarity?.slice(start, end),
    knownShares: knownShares?.slice(start, end),
  };
}
