import type { SparseMatrix } from "../../core/sparse.ts";
import type { Clustered } from "../discover/cluster-vectors.ts";

/** What a method finds. Labels are numbered by decreasing size. */
export interface Found extends Clustered {
  /** A row a topic and a column for each of the corpus's terms, from a method that has its own view of them. */
  readonly termScores?: SparseMatrix;
}
