import { range, sum, topIndices } from "../../core/arrays.ts";
import { Numbering } from "../../core/numbering.ts";
import {
  columnCounts,
  rowColumns,
  rowValues,
  SparseBuilder,
  type SparseMatrix,
  transpose,
} from "../../core/sparse.ts";
import { inverseFrequency, weigh } from "../../encoders/tfidf.ts";
import type { Article } from "../concepts/article.ts";

const LEADING_TERMS = 24;
/** How many articles on either side of it an article meets under each term. This keeps the search linear. */
const REACH = 40;
const SHORTLIST = 4;

export interface Neighbour {
  readonly row: number;
  readonly cosine: number;
}

/** About the `count` nearest others of an article by TF-IDF cosine, among those that `fits` allows. */
export type NeighbourFinder = (row: number, count: number, fits: (other: number) => boolean) => Neighbour[];

/** The TF-IDF vectors of some articles, over their words, numbers and dates. */
export function vectorsOf(articles: readonly Article[]): SparseMatrix {
  const vocabulary = new Numbering();
  const rows = new SparseBuilder(sum(articles.map(({ terms }) => terms.keys.length)));
  for (const { terms, tokens } of articles) {
    const columns = terms.keys.map((key) => vocabulary.idOf(key));
    for (let at = 0; at < tokens.length; at++) rows.add(columns[tokens[at]], 1);
    rows.endRow();
  }
  const counts = rows.build(vocabulary.keys.length);
  const idf = Float32Array.from(columnCounts(counts), (holders) => inverseFrequency(holders, counts.rows));
  return weigh(counts, new Int32Array(range(counts.cols)), idf, true);
}

/** Articles meet only under their weightiest terms, and only in nearby rows, which are in the order of their dates. */
export function neighbourFinder(vectors: SparseMatrix): NeighbourFinder {
  const leading = leadingTerms(vectors);
  const { offsets, columns: holders, values: weights } = transpose(leading);
  const listed = offsets.slice();
  const places = leading.columns.map((term) => listed[term]++);

  const partial = new Float64Array(vectors.rows);
  const cosinesWith = cosineFinder(vectors);
  return (row, count, fits) => {
    const met: number[] = [];
    for (let entry = leading.offsets[row]; entry < leading.offsets[row + 1]; entry++) {
      const [term, place] = [leading.columns[entry], places[entry]];
      const end = Math.min(offsets[term + 1], place + REACH + 1);
      for (let at = Math.max(offsets[term], place - REACH); at < end; at++) {
        if (partial[holders[at]] === 0) met.push(holders[at]);
        partial[holders[at]] += weights[place] * weights[at];
      }
    }
    const others = met.filter((other) => other !== row && fits(other));
    const shortlist = topIndices(
      others.map((other) => partial[other]),
      SHORTLIST * count,
    ).map((at) => others[at]);
    for (const other of met) partial[other] = 0;
    const cosines = cosinesWith(row, shortlist);
    return topIndices(cosines, count).map((at) => ({ row: shortlist[at], cosine: cosines[at] }));
  };
}

/** Each row's weightiest terms, of those that another row holds too. */
function leadingTerms(vectors: SparseMatrix): SparseMatrix {
  const holders = columnCounts(vectors);
  const leading = new SparseBuilder(LEADING_TERMS * vectors.rows);
  for (let row = 0; row < vectors.rows; row++) {
    const terms = rowColumns(vectors, row);
    const shared = rowValues(vectors, row).map((weight, at) => (holders[terms[at]] > 1 ? weight : 0));
    for (const at of topIndices(shared, LEADING_TERMS))
      if (shared[at] > 0) leading.add(terms[at], shared[at]);
    leading.endRow();
  }
  return leading.build(vectors.cols);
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
