import type { SparseMatrix } from "../../core/sparse.ts";
import type { Assignment } from "../discover/refine.ts";

/** What a method finds. Labels are numbered by decreasing size. */
export interface Found extends Assignment {
  /** A row a topic and a column for each of the corpus's terms, from a method that has its own view of them. */
  readonly termScores?: SparseMatrix;
}
