import type { SparseMatrix } from "../core/sparse.ts";

/** What is left of the worth of a term each time that the summary has it. */
const ONCE_SAID = 0.4;
/** A vote is divided by one more than this, for each chosen sentence that speaks fully for it. Most are served far less. */
const PER_SEAT = 12;

/**
 * Tells how much each sentence would add to a summary. Sentences vote for their terms. A chosen sentence uses up its own
 * terms. If the choice is proportional, it also weakens the votes of those that make the same point, as a seat does in
 * an election.
 */
export class Coverage {
  private readonly tfidf: SparseMatrix;
  private readonly votes: Float64Array;
  private readonly isProportional: boolean;
  /** For each sentence, how many of the chosen ones speak for it. */
  private readonly served: Float64Array;
  /** For each term, what is left of its worth. */
  private readonly unsaid: Float64Array;

  constructor(tfidf: SparseMatrix, votes: Float64Array, isProportional: boolean) {
    this.tfidf = tfidf;
    this.votes = votes;
    this.isProportional = isProportional;
    this.served = new Float64Array(tfidf.rows);
    this.unsaid = new Float64Array(tfidf.cols).fill(1);
  }

  /** The worth of each sentence's terms. */
  gains(): Float64Array {
    const { tfidf, votes, served, unsaid } = this;
    const { offsets, columns } = tfidf;
    const worth = new Float64Array(tfidf.cols);
    const cast = votes.map(
      (vote, row) => vote / (1 + PER_SEAT * served[row]) / Math.sqrt(1 + offsets[row + 1] - offsets[row]),
    );
    for (let row = 0; row < tfidf.rows; row++)
      for (let at = offsets[row]; at < offsets[row + 1]; at++) worth[columns[at]] += cast[row];
    return cast.map((vote, row) => {
      // In an election, a point that nobody else makes counts for next to nothing.
      const own = this.isProportional ? 0.999 * vote : 0;
      let gain = 1e-12;
      for (let at = offsets[row]; at < offsets[row + 1]; at++)
        gain += (worth[columns[at]] - own) * unsaid[columns[at]];
      return gain;
    });
  }

  add(sentence: number): void {
    const { tfidf, served } = this;
    for (const term of tfidf.columns.subarray(tfidf.offsets[sentence], tfidf.offsets[sentence + 1]))
      this.unsaid[term] *= ONCE_SAID;
    if (!this.isProportional) return;
    // The second step reaches the sentences that say the same in other words.
    const own = served.map((_, row) => Number(row === sentence));
    const likeness = productsWithSum(tfidf, productsWithSum(tfidf, own));
    const most = likeness.reduce((a, b) => Math.max(a, b), 1e-12);
    for (let row = 0; row < tfidf.rows; row++) served[row] += likeness[row] / most;
  }
}

/** Each row's product with a weighted sum of all the rows. */
function productsWithSum({ rows, cols, offsets, columns, values }: SparseMatrix, weights: Float64Array) {
  const total = new Float64Array(cols);
  for (let row = 0; row < rows; row++)
    for (let at = offsets[row]; at < offsets[row + 1]; at++) total[columns[at]] += weights[row] * values[at];
  return weights.map((_, row) => {
    let product = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) product += values[at] * total[columns[at]];
    return product;
  });
}
