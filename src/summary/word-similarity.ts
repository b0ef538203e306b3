import { sum } from "../core/arrays.ts";
import { columnCounts, normalizeSparseRows, rowSums, type SparseMatrix, transpose } from "../core/sparse.ts";
import { inverseFrequency } from "../encoders/tfidf.ts";
import type { Graph } from "../graph/pagerank.ts";

export type WordSimilarity = "tfidf" | "overlap" | "bm25";

/** Up to this many sentences, every pair is compared. */
export const ALL_PAIRS_UP_TO = 400;
/** In a longer text, a term links a sentence to at most this many of the others that hold it. */
const LINKS_PER_TERM = 8;

/** TF-IDF vectors of unit length, with sentences as the documents. */
export function tfidfWeights(counts: SparseMatrix): SparseMatrix {
  const idf = Array.from(columnCounts(counts), (holders) => inverseFrequency(holders, counts.rows));
  return normalizeSparseRows(reweigh(counts, (count, _, term) => (1 + Math.log(count)) * idf[term]));
}

/** Links each sentence to those that share its words. Each measure is a sum over shared terms, perhaps scaled. */
export function wordGraph(
  counts: SparseMatrix,
  tfidf: SparseMatrix,
  similarity: WordSimilarity,
): Required<Graph> {
  if (similarity === "tfidf") return linkByProducts(tfidf, tfidf);
  if (similarity === "bm25") return linkByProducts(counts, bm25Weights(counts));
  const presence = reweigh(counts, () => 1);
  const logLengths = rowSums(counts).map((length) => Math.log(length));
  return linkByProducts(presence, presence, (a, b) => 1 / (logLengths[a] + logLengths[b] || Infinity));
}

/** Okapi BM25 with k₁ = 1.5 and b = 0.75. A term in most sentences gets a quarter of the mean idf. */
function bm25Weights(counts: SparseMatrix): SparseMatrix {
  const idf = Array.from(columnCounts(counts), (holders) =>
    Math.log((counts.rows - holders + 0.5) / (holders + 0.5)),
  );
  const floor = Math.max(0, (0.25 * sum(idf)) / idf.length);
  const lengths = rowSums(counts);
  const meanLength = sum(lengths) / counts.rows;
  return reweigh(counts, (count, row, term) => {
    const saturated = (2.5 * count) / (count + 1.5 * (0.25 + (0.75 * lengths[row]) / meanLength));
    return saturated * (idf[term] < 0 ? floor : idf[term]);
  });
}

function reweigh(
  matrix: SparseMatrix,
  weigh: (value: number, row: number, column: number) => number,
): SparseMatrix {
  const values = new Float32Array(matrix.values.length);
  for (let row = 0; row < matrix.rows; row++) {
    for (let at = matrix.offsets[row]; at < matrix.offsets[row + 1]; at++) {
      values[at] = weigh(matrix.values[at], row, matrix.columns[at]);
    }
  }
  return { ...matrix, values };
}

/**
 * The graph whose edge from a to b is row a of `from` times row b of `to`. For a long text, a common term's holders
 * are sampled evenly and weigh more, which keeps each sentence's expected total and makes the work linear.
 */
function linkByProducts(
  from: SparseMatrix,
  to: SparseMatrix,
  scale = (_a: number, _b: number) => 1,
): Required<Graph> {
  const holders = transpose(to);
  const most = from.rows <= ALL_PAIRS_UP_TO ? Infinity : LINKS_PER_TERM;
  const capacity = Math.min(from.rows ** 2, from.values.length * most || 0);
  const [sources, targets, weights] = [
    new Int32Array(capacity),
    new Int32Array(capacity),
    new Float32Array(capacity),
  ];
  const edgeTo = new Int32Array(from.rows).fill(-1);
  const visits = new Int32Array(from.cols);
  let edges = 0;
  for (let a = 0; a < from.rows; a++) {
    const firstEdge = edges;
    for (let at = from.offsets[a]; at < from.offsets[a + 1]; at++) {
      const term = from.columns[at];
      const [start, end] = [holders.offsets[term], holders.offsets[term + 1]];
      const stride = Math.ceil((end - start) / most) || 1;
      visits[term]++;
      for (let holder = start + (visits[term] % stride); holder < end; holder += stride) {
        const b = holders.columns[holder];
        if (b === a) continue;
        if (edgeTo[b] < firstEdge) {
          edgeTo[b] = edges;
          sources[edges] = a;
          targets[edges++] = b;
        }
        weights[edgeTo[b]] += stride * from.values[at] * holders.values[holder] * scale(a, b);
      }
    }
  }
  const used = <T extends Int32Array | Float32Array>(array: T) => array.subarray(0, edges);
  return {
    vertices: from.rows,
    sources: used(sources),
    targets: used(targets),
    weights: used(weights),
    directed: true,
  };
}
