import { sum } from "../core/arrays.ts";
import { columnSums, poolRows, rowSums, type SparseMatrix } from "../core/sparse.ts";
import { originality } from "../text/boilerplate.ts";
import { type Corpus, countTerms } from "../text/corpus.ts";

/**
 * Scores each group's terms by how common they are in it and how much commoner than elsewhere. Repeats within
 * a document and boilerplate count little, so that neither one long document nor a signature names a topic.
 */
export function distinctiveness(corpus: Corpus, groups: readonly (readonly number[])[]): SparseMatrix {
  const counts = countTerms(corpus, originality(corpus));
  for (let at = 0; at < counts.values.length; at++) {
    if (counts.values[at] > 1) counts.values[at] = 2 - 1 / counts.values[at];
  }
  const pooled = poolRows(counts, groups);
  const termTotals = columnSums(pooled);
  const groupTotals = rowSums(pooled);
  const total = sum(groupTotals);
  for (let group = 0; group < pooled.rows; group++) {
    for (let at = pooled.offsets[group]; at < pooled.offsets[group + 1]; at++) {
      const count = pooled.values[at];
      const inside = count / groupTotals[group];
      // A tenth of the group is counted as outside too, which caps the reward for a word that no other group has.
      const outside =
        (termTotals[pooled.columns[at]] - 0.9 * count + 0.1) / (total - 0.9 * groupTotals[group]);
      pooled.values[at] = inside * Math.log(1 + inside / outside) ** 2;
    }
  }
  return pooled;
}
