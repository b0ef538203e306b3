import { sum } from "../../core/arrays.ts";
import { sampleOf } from "../../core/random.ts";
import { columnSums, poolRows, rowSums, type SparseMatrix } from "../../core/sparse.ts";
import { originality } from "../../text/corpus/boilerplate.ts";
import { type Corpus, countTerms, pickTexts } from "../../text/corpus/corpus.ts";

/** Being commoner than this counts no further, or a small topic would be named by names that a few of its documents drop. */
const MOST_LIFT = 20;
/** About how many documents it takes to tell the common words of every group. */
const READ = { documents: 100_000, leastOfGroup: 1000 };

type Groups = readonly (readonly number[])[];

/**
 * Scores each group's terms by how common they are in it and how much commoner than elsewhere. Repeats, great
 * length and boilerplate count little, so that neither a few documents nor a signature name a topic.
 */
export function distinctiveness(whole: Corpus, members: Groups): SparseMatrix {
  const { corpus, groups } =
    whole.texts.length > READ.documents ? sampled(whole, members) : { corpus: whole, groups: members };
  const counts = countTerms(corpus, originality(corpus));
  dampRepeatsAndLength(counts);
  const pooled = poolRows(counts, groups);
  const termTotals = columnSums(pooled);
  const groupTotals = rowSums(pooled);
  const total = sum(groupTotals);
  for (let group = 0; group < pooled.rows; group++) {
    for (let at = pooled.offsets[group]; at < pooled.offsets[group + 1]; at++) {
      const count = pooled.values[at];
      const inside = count / groupTotals[group];
      // A tenth of the group is counted as outside too, so that even a lone group has an outside.
      const outside =
        (termTotals[pooled.columns[at]] - 0.9 * count + 0.1) / (total - 0.9 * groupTotals[group]);
      pooled.values[at] = inside * Math.log(1 + inside / (outside + inside / MOST_LIFT)) ** 2;
    }
  }
  return pooled;
}

/** The same share of each group, but enough of a small one. */
function sampled(corpus: Corpus, groups: Groups): { corpus: Corpus; groups: Groups } {
  const share = READ.documents / corpus.texts.length;
  const rows: number[] = [];
  const kept = groups.map((members) =>
    sampleOf(members.length, Math.max(READ.leastOfGroup, share * members.length), 0).map(
      (at) => rows.push(members[at]) - 1,
    ),
  );
  return { corpus: pickTexts(corpus, rows), groups: kept };
}

function dampRepeatsAndLength({ rows, offsets, values }: SparseMatrix): void {
  const usualTerms = values.length / rows;
  for (let row = 0; row < rows; row++) {
    const scale = Math.min(1, (2 * usualTerms) / (offsets[row + 1] - offsets[row]));
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      values[at] = scale * (values[at] > 1 ? 2 - 1 / values[at] : values[at]);
    }
  }
}
