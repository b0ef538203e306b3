import { range, topIndices } from "../../core/arrays.ts";
import { columnCounts, rowColumns, rowValues, type SparseMatrix } from "../../core/sparse.ts";

const LEADING_TERMS = 24;
/** How many articles on either side of it an article meets under each term. This keeps the search linear. */
const REACH = 40;
const SHORTLIST = 4;

/** About the `count` nearest others of an article by TF-IDF cosine, among those that `fits` allows. */
export type NeighbourFinder = (row: number, count: number, fits: (other: number) => boolean) => number[];

/** Articles meet only under their weightiest terms, and only near each other in `order`, which is that of their dates. */
export function neighbourFinder(vectors: SparseMatrix, order: readonly number[]): NeighbourFinder {
  const holders = columnCounts(vectors);
  const postings = new Map<number, { rows: number[]; weights: number[] }>();
  const listings = range(vectors.rows).map((): { term: number; place: number }[] => []);
  for (const row of order) {
    const [terms, weights] = [rowColumns(vectors, row), rowValues(vectors, row)];
    const shared = weights.map((weight, at) => (holders[terms[at]] > 1 ? weight : 0));
    for (const at of topIndices(shared, LEADING_TERMS)) {
      if (shared[at] === 0) break;
      const posting = postings.get(terms[at]) ?? { rows: [], weights: [] };
      postings.set(terms[at], posting);
      listings[row].push({ term: terms[at], place: posting.rows.push(row) - 1 });
      posting.weights.push(weights[at]);
    }
  }

  const partial = new Float64Array(vectors.rows);
  const cosinesWith = cosineFinder(vectors);
  return (row, count, fits) => {
    const met: number[] = [];
    for (const { term, place } of listings[row]) {
      const { rows, weights } = postings.get(term) as { rows: number[]; weights: number[] };
      for (let at = Math.max(0, place - REACH); at <= place + REACH && at < rows.length; at++) {
        if (at === place || !fits(rows[at])) continue;
        if (partial[rows[at]] === 0) met.push(rows[at]);
        partial[rows[at]] += weights[place] * weights[at];
      }
    }
    const shortlist = topIndices(
      met.map((other) => partial[other]),
      SHORTLIST * count,
    ).map((at) => met[at]);
    for (const other of met) partial[other] = 0;
    return topIndices(cosinesWith(row, shortlist), count).map((at) => shortlist[at]);
  };
}

/** Makes a function that gives the cosines of one row of unit length with some others. */
function cosineFinder(vectors: SparseMatrix): (row: number, others: readonly number[]) => number[] {
  const { offsets, columns, values } = vectors;
  const dense = new Float32Array(vectors.cols);
  return (row, others) => {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) dense[columns[at]] = values[at];
    const cosines = others.map((other) => {
      let product = 0;
      for (let at = offsets[other]; at < offsets[other + 1]; at++) product += values[at] * dense[columns[at]];
      return product;
    });
    for (let at = offsets[row]; at < offsets[row + 1]; at++) dense[columns[at]] = 0;
    return cosines;
  };
}
