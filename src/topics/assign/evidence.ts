import { zeros } from "../../core/matrix.ts";
import { pickSparseRows, type SparseMatrix } from "../../core/sparse.ts";
import { isSparse, unitRows, type Vectors } from "../../core/vectors.ts";

/** What is known of each text, a row each. */
export interface Evidence {
  /** Of unit length. They have no columns where the words alone decide. */
  readonly vectors: Vectors;
  /** TF-IDF weights, unless an encoder or given vectors decide. */
  readonly words?: SparseMatrix;
  /** Turns a cosine between known words into one that counts the unknown words too, and allows for length. */
  readonly familiarity?: Float32Array;
}

/** Some rows, in memory that threads share. */
export function pickEvidence({ vectors, words, familiarity }: Evidence, rows: readonly number[]): Evidence {
  const picked = unitRows(vectors, rows, zeros);
  return {
    vectors: picked,
    words: words === vectors && isSparse(picked) ? picked : words && pickSparseRows(words, rows),
    familiarity: familiarity && Float32Array.from(rows, (row) => familiarity[row]),
  };
}
