import { balancedRanges, type Range, TaskGroup } from "../../compute/parallel.ts";
import { columnProducts, multiplySparse, multiplySparseRows } from "../../compute/products.ts";
import { truncatedSvd } from "../../compute/svd.ts";
import { range, sum } from "../../core/arrays.ts";
import { type Matrix, scaleColumns, zeros } from "../../core/matrix.ts";
import { randomSource } from "../../core/random.ts";
import { checkpoint, type RunOptions } from "../../core/run.ts";
import { pickSparseRows, type SparseMatrix, transpose } from "../../core/sparse.ts";
import { originality } from "../../text/corpus/boilerplate.ts";
import type { BagOfWords } from "./bag-of-words.ts";
import type { Mixture, MixtureTask } from "./mixture.ts";

/** X ≈ documents·wordsᵀ. Both have a column a topic, and perhaps some spare columns of zeros. */
interface Factors {
  readonly documents: Matrix;
  readonly words: Matrix;
}

const MAX_ROUNDS = 200;
/** It has settled when a round moves the documents' factor by this share of its size. */
const TOLERANCE = 0.01;
/** Stepping this far past each minimum (over-relaxation) still descends, and settles in fewer rounds. */
const STRIDE = 1.3;

/** Non-negative matrix factorization of TF-IDF (Lee and Seung, 1999). */
export async function nmf({ bag, rows, topics, settings }: MixtureTask): Promise<Mixture> {
  const { documents, words } = await factorize(originalRows(bag, rows), topics, TOLERANCE, settings);
  return { topics, shares: documents, scoreOf: (topic, word) => words.data[word * words.cols + topic] };
}

/** Squared error rewards a factor for any recurring passage, so a document counts as far as it is its own writing. */
function originalRows({ corpus, weights }: BagOfWords, rows: readonly number[]): SparseMatrix {
  const picked = pickSparseRows(weights, rows);
  const tokenWeights = originality(corpus);
  for (const [row, text] of rows.entries()) {
    const own = tokenWeights.subarray(corpus.offsets[text], corpus.offsets[text + 1]);
    const scale = sum(own) / own.length;
    for (let at = picked.offsets[row]; at < picked.offsets[row + 1]; at++) picked.values[at] *= scale;
  }
  return picked;
}

/** Minimizes the squared error by coordinate descent (Cichocki and Phan, 2009). Each topic's words have unit length. */
export async function factorize(
  weights: SparseMatrix,
  rank: number,
  tolerance: number,
  run: RunOptions,
): Promise<Factors> {
  const words = await startingWords(weights, rank, run);
  const documents = zeros(weights.rows, words.cols);
  const fitDocuments = descent(weights, documents, words, rank, run);
  const fitWords = descent(transpose(weights), words, documents, rank, run);
  await fitDocuments();
  for (let round = 0, moved = Infinity; round < MAX_ROUNDS && moved > tolerance; round++) {
    await checkpoint(run, "Factorizing", round, MAX_ROUNDS);
    await fitWords();
    moved = await fitDocuments();
  }
  const { data: gram } = await columnProducts(words, words);
  const lengths = range(words.cols).map((topic) => Math.sqrt(gram[topic * (words.cols + 1)]));
  const inverses = lengths.map((length) => 1 / (length || 1));
  return { documents: scaleColumns(documents, lengths), words: scaleColumns(words, inverses) };
}

/** NNDSVD (Boutsidis and Gallopoulos, 2008): the heavier sign of each singular pair. Past the matrix's rank, noise. */
async function startingWords(weights: SparseMatrix, rank: number, run: RunOptions): Promise<Matrix> {
  const { components: right } = await truncatedSvd(weights, rank, run);
  const left = await multiplySparse(weights, right, run);
  // Sparse products are fastest on whole blocks of eight columns.
  const words = zeros(weights.cols, Math.ceil(rank / 8) * 8);
  const random = randomSource(run.seed ?? 0);
  for (let topic = 0; topic < rank; topic++) {
    const massOf = (sign: number) => signedSquares(left, topic, sign) * signedSquares(right, topic, sign);
    const sign = topic >= right.cols ? 0 : massOf(1) >= massOf(-1) ? 1 : -1;
    for (let word = 0; word < words.rows; word++) {
      words.data[word * words.cols + topic] = sign
        ? Math.max(0, sign * right.data[word * right.cols + topic])
        : random();
    }
  }
  return words;
}

/** The sum of the squares of a column's entries of one sign. */
function signedSquares({ cols, data }: Matrix, column: number, sign: number): number {
  let total = 0;
  for (let at = column; at < data.length; at += cols) total += Math.max(0, sign * data[at]) ** 2;
  return total;
}

/** Makes a step that improves `factor` with `dense` held still, and returns by what share of its size it moved. */
function descent(sparse: SparseMatrix, factor: Matrix, dense: Matrix, rank: number, run: RunOptions) {
  const group = new TaskGroup(run, sparse.values.length * factor.cols * 3e-5);
  const parts = balancedRanges(sparse.offsets, group.size);
  const product = zeros(factor.rows, factor.cols);
  const moves = zeros(factor.rows, 1).data;
  return async (): Promise<number> => {
    const { data: gram } = await columnProducts(dense, dense);
    await group.map(
      { module: import.meta.url, run: descendRows },
      parts.map((part) => ({ sparse, dense, product, factor, gram, rank, moves, ...part })),
    );
    return sum(moves) / sum(factor.data);
  };
}

interface DescentTask extends Range {
  readonly sparse: SparseMatrix;
  readonly dense: Matrix;
  readonly product: Matrix;
  readonly factor: Matrix;
  /** denseᵀ·dense */
  readonly gram: Float32Array;
  readonly rank: number;
  readonly moves: Float32Array;
}

/** Rows do not depend on each other, so any split among threads gives the same result. */
export function descendRows(task: DescentTask): void {
  multiplySparseRows(task);
  const { product, factor, gram, rank, moves, start, end } = task;
  const { cols, data } = factor;
  for (let row = start; row < end; row++) {
    const first = row * cols;
    let moved = 0;
    for (let topic = 0; topic < rank; topic++) {
      const curvature = gram[topic * cols + topic];
      if (curvature === 0) continue;
      let slope = product.data[first + topic];
      for (let other = 0; other < rank; other++) slope -= gram[topic * cols + other] * data[first + other];
      const value = Math.max(0, data[first + topic] + (STRIDE * slope) / curvature);
      moved += Math.abs(value - data[first + topic]);
      data[first + topic] = value;
    }
    moves[row] = moved;
  }
}
