import { balancedRanges, type Range, rangesOf, Team } from "../compute/parallel.ts";
import { multiplySparse, multiplyVectors } from "../compute/products.ts";
import { sum } from "../core/arrays.ts";
import { type Matrix, zeros } from "../core/matrix.ts";
import type { RunOptions } from "../core/run.ts";
import { share } from "../core/shared.ts";
import { columnSums, rowSums, type SparseMatrix } from "../core/sparse.ts";
import { addToColumn, sumsByLabel, type Vectors } from "../core/vectors.ts";

/**
 * How well each document fits each topic, given the current labels: a row a document, a column a topic, and
 * perhaps some spare columns. A document is left out of its own topic, or it would always vote to stay.
 */
export type Affinity = (labels: Int32Array) => Promise<Matrix>;

/** Sparse products are fastest on whole blocks of eight columns. */
const widthFor = (topics: number) => Math.ceil(topics / 8) * 8;

/** The cosine between a document's unit vector and a topic's mean. */
export function vectorAffinity(vectors: Vectors, topics: number, run: RunOptions): Affinity {
  const width = widthFor(topics);
  const sums = zeros(vectors.cols, width);
  let summed: Int32Array = new Int32Array(vectors.rows).fill(-1);
  return async (labels) => {
    for (let row = 0; row < labels.length; row++) {
      if (labels[row] === summed[row]) continue;
      addToColumn(vectors, row, -1, sums, summed[row]);
      addToColumn(vectors, row, 1, sums, labels[row]);
    }
    summed = labels;
    const affinities = await multiplyVectors(vectors, sums, run);
    scaleToCosines(affinities, squaredColumnLengths(sums), labels);
    return affinities;
  };
}

export function squaredColumnLengths({ rows, cols, data }: Matrix): Float64Array {
  const squares = new Float64Array(cols);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++, at++) squares[col] += data[at] * data[at];
  }
  return squares;
}

function scaleToCosines({ rows, cols, data }: Matrix, squares: Float64Array, labels: Int32Array): void {
  const scales = squares.map((square) => 1 / (Math.sqrt(square) || 1));
  for (let row = 0; row < rows; row++) {
    const own = row * cols + Math.max(0, labels[row]);
    const product = data[own];
    for (let topic = 0; topic < cols; topic++) data[row * cols + topic] *= scales[topic];
    if (labels[row] < 0) continue;
    const rest = squares[labels[row]] - 2 * product + 1;
    data[own] = rest > 1e-4 ? (product - 1) / Math.sqrt(rest) : 0;
  }
}

/** Each topic starts with an average topic's worth of weight: half spread over words as in the corpus, half evenly. */
export function priorOf(wordTotal: number, meanMass: number, topics: number, words: number): number {
  return (wordTotal / topics + meanMass / words) / 2;
}

/**
 * The mean log-likelihood of a document's weighted words under a topic's word distribution: naive Bayes.
 * It hears the rare words that a few dozen LSA dimensions lose, which matters most for short texts.
 */
export function wordAffinity(weights: SparseMatrix, topics: number, run: RunOptions): Affinity {
  const width = widthFor(topics);
  const lengths = Float32Array.from(rowSums(weights));
  const priorMass = sum(lengths) / topics;
  const priors = Float32Array.from(columnSums(weights), (total) =>
    priorOf(total, priorMass, topics, weights.cols),
  );
  const table = zeros(weights.cols, width);
  const affinities = zeros(weights.rows, width);
  const model = { weights, table, priors: share(priors), own: zeros(weights.rows, 1).data };
  const team = new Team(run, weights.values.length * 1e-4);
  const documents = balancedRanges(weights.offsets, team.size);
  const words = rangesOf(weights.cols, Math.ceil(weights.cols / team.size));

  return async (labels) => {
    sumsByLabel(weights, labels, table);
    const task = (range: Range) => ({ ...model, labels, ...range });
    await team.map({ module: import.meta.url, run: scoreOwnTopics }, documents.map(task));
    await team.map({ module: import.meta.url, run: takeLogarithms }, words.map(task));
    const { data } = await multiplySparse(weights, table, run, affinities);

    const masses = new Float64Array(topics).fill(priorMass);
    for (const [row, label] of labels.entries()) if (label >= 0) masses[label] += lengths[row];
    const logMasses = masses.map((mass) => Math.log(mass));
    for (let row = 0; row < labels.length; row++) {
      const length = lengths[row];
      for (let topic = 0, at = row * width; topic < topics; topic++, at++) {
        data[at] =
          topic === labels[row]
            ? model.own[row] / length - Math.log(masses[topic] - length)
            : data[at] / length - logMasses[topic];
      }
    }
    return affinities;
  };
}

interface WordTask extends Range {
  readonly weights: SparseMatrix;
  /** Each word's weight in each topic. */
  readonly table: Matrix;
  readonly priors: Float32Array;
  readonly labels: Int32Array;
  readonly own: Float32Array;
}

export function scoreOwnTopics({ weights, table, priors, labels, own, start, end }: WordTask): void {
  const { offsets, columns, values } = weights;
  for (let row = start; row < end; row++) {
    if (labels[row] < 0) continue;
    let score = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const others = table.data[columns[at] * table.cols + labels[row]] - values[at];
      if (others > 0) score += values[at] * Math.log(1 + others / priors[columns[at]]);
    }
    own[row] = score;
  }
}

/** Dividing by the prior changes every topic's score alike, and keeps the table's zeros. */
export function takeLogarithms({ table: { cols, data }, priors, start, end }: WordTask): void {
  for (let word = start; word < end; word++) {
    for (let at = word * cols; at < (word + 1) * cols; at++) {
      if (data[at] > 0) data[at] = Math.log(1 + data[at] / priors[word]);
    }
  }
}
