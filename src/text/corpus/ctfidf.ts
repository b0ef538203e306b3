import { z } from "zod";
import { sum } from "../../core/arrays.ts";
import { parseOptions } from "../../core/options.ts";
import { columnSums, rowSums, type SparseMatrix } from "../../core/sparse.ts";

const ctfidfOptions = z.strictObject({
  /** Weigh rarity as BM25 does. */
  bm25: z.boolean().default(false),
  /** Take the square root of each term's share, which holds frequent words back. */
  squareRoot: z.boolean().default(false),
});

export type CtfidfOptions = z.input<typeof ctfidfOptions>;

/** BERTopic's class-based TF-IDF (Grootendorst, 2022), from each class's term counts, a row a class. */
export function ctfidf(counts: SparseMatrix, options: CtfidfOptions = {}): SparseMatrix {
  const { bm25, squareRoot } = parseOptions(ctfidfOptions, options);
  const lengths = rowSums(counts);
  const average = Math.floor(sum(lengths) / counts.rows);
  const rarities = columnSums(counts).map((total) =>
    Math.log(1 + (bm25 ? (average - total + 0.5) / (total + 0.5) : average / total)),
  );
  const values = new Float32Array(counts.values.length);
  for (let row = 0; row < counts.rows; row++) {
    for (let at = counts.offsets[row]; at < counts.offsets[row + 1]; at++) {
      const share = counts.values[at] / lengths[row];
      values[at] = (squareRoot ? Math.sqrt(share) : share) * rarities[counts.columns[at]];
    }
  }
  return { ...counts, values };
}
