/** How well documents fit topics. A document is left out of its own topic, or it would always vote to stay. */
import { type Range, rangesOf, TaskGroup } from "../../compute/parallel.ts";
import { multiply, multiplySparseRows } from "../../compute/products.ts";
import { groupsOf, range, sum } from "../../core/arrays.ts";
import { dot, type Matrix, rowOf, sliceRows, zeros } from "../../core/matrix.ts";
import { quickLog } from "../../core/quick-log.ts";
import type { RunOptions } from "../../core/run.ts";
import { sharedFloats } from "../../core/shared.ts";
import { columnSums, rowSums, type SparseMatrix } from "../../core/sparse.ts";
import { addToColumn, columnProduct, isSparse, sumsByLabel, type Vectors } from "../../core/vectors.ts";
import { type Evidence, FULL_WORD_WEIGHT, LANGUAGES } from "./evidence.ts";

/** Turns differences of affinity into odds. */
export const SHARPNESS = 12;
/** Likelihoods differ by about this many nats where cosines differ by 1. */
const NATS = 1.5;
/** What a cosine of 1 comes to as an affinity, once the words are added. */
export const unitOf = ({ words, wordWeight = FULL_WORD_WEIGHT }: Evidence) =>
  1 + (words ? NATS * wordWeight : 0);
/** Dense rows are multiplied this many at a time. Blocks start at a multiple, so that no cut changes the rounding. */
const TILE = 1024;

/** How to cut documents into blocks, so that memory does not grow with their number times that of the topics. */
export const blocksOf = ({ vectors: { rows }, words }: Evidence, topics: number) => ({
  rows,
  estimatedMs: (words?.values.length ?? 0) * 1e-4 + rows * topics * 2e-5,
  mostRows: Math.min(32 * TILE, 4_000_000 / topics),
  multipleOf: TILE,
});

/** What the documents of each topic add up to, a column a topic. */
export interface Tables {
  readonly centres: Matrix;
  /** Of the lengths of the centres. */
  readonly squares: Float64Array;
  readonly words?: WordTables;
}

interface WordTables {
  /** Each word's weight in each topic. */
  readonly weights: Matrix;
  readonly priors: Float32Array;
  /** The log of each weight, with its prior, over that prior. Dividing changes every topic's score alike. */
  readonly logs: Matrix;
  /** Each topic's total, a row a language. */
  readonly masses: Matrix;
}

/** Makes a function that gives the profiles for some labels. Each call overwrites those of the one before. */
export function profiler({ vectors, words, languages }: Evidence, run: RunOptions) {
  const centres = runningSums(vectors);
  const wordProfiles = words && wordProfiler(words, languages, run);
  return async (labels: Int32Array, topics: number): Promise<Tables> => {
    const sums = centres(labels, topics);
    return {
      centres: sums,
      squares: squaredColumnLengths(sums),
      words: await wordProfiles?.(labels, topics),
    };
  };
}

/** The tables for sums that no longer change. */
export function tablesOf({
  centres,
  weights,
  masses,
}: {
  centres: Matrix;
  weights?: Matrix;
  masses?: Matrix;
}): Tables {
  const squares = squaredColumnLengths(centres);
  if (!weights) return { centres, squares };
  const { rows, cols: topics } = weights;
  const { ofWords, total } = totalsOf(weights);
  const priors = new Float32Array(ofWords.map((own) => priorOf(own, total / topics, topics, rows)));
  const words = { weights, priors, logs: zeros(rows, topics), masses: masses ?? columnTotals(weights) };
  takeLogarithms({ ...words, start: 0, end: rows });
  return { centres, squares, words };
}

function totalsOf({ rows, cols, data }: Matrix): { ofWords: Float64Array; total: number } {
  const ofWords = new Float64Array(rows);
  let total = 0;
  for (let word = 0, at = 0; word < rows; word++) {
    let own = 0;
    for (const end = at + cols; at < end; at++) {
      own += data[at];
      total += data[at];
    }
    ofWords[word] = own;
  }
  return { ofWords, total };
}

function columnTotals({ cols, data }: Matrix): Matrix {
  const totals = new Float64Array(cols);
  for (let at = 0; at < data.length; at++) totals[at % cols] += data[at];
  return { rows: 1, cols, data: Float32Array.from(totals) };
}

/** The weight of each topic's words, a row a language. */
export function massesOf(
  lengths: Float64Array,
  languages: Uint8Array | undefined,
  labels: Int32Array,
  topics: number,
): Matrix {
  const masses = new Float64Array(LANGUAGES * topics);
  for (let row = 0; row < labels.length; row++)
    if (labels[row] >= 0) masses[(languages?.[row] ?? 0) * topics + labels[row]] += lengths[row];
  return { rows: LANGUAGES, cols: topics, data: Float32Array.from(masses) };
}

/** A matrix with other columns and any values, in the same memory if it fits. Fresh memory is slow to touch. */
function reshaped({ rows, data }: Matrix, cols: number): Matrix {
  return rows * cols > data.length ? zeros(rows, cols) : { rows, cols, data: data.subarray(0, rows * cols) };
}

/** Few documents move between rounds, so while the topics stay, only those are summed again. */
function runningSums(vectors: Vectors): (labels: Int32Array, topics: number) => Matrix {
  let sums = zeros(vectors.cols, 0);
  let summed: Int32Array = new Int32Array(vectors.rows).fill(-1);
  return (labels, topics) => {
    if (topics !== sums.cols) {
      sums = sumsByLabel(vectors, labels, reshaped(sums, topics));
      summed = labels;
    }
    for (let row = 0; row < labels.length; row++) {
      if (labels[row] === summed[row]) continue;
      addToColumn(vectors, row, -1, sums, summed[row]);
      addToColumn(vectors, row, 1, sums, labels[row]);
    }
    summed = labels;
    return sums;
  };
}

/** Each topic starts with an average topic's worth of weight: half spread over words as in the corpus, half evenly. */
function priorOf(wordTotal: number, meanMass: number, topics: number, words: number): number {
  return (wordTotal / topics + meanMass / words) / 2;
}

function wordProfiler(words: SparseMatrix, languages: Uint8Array | undefined, run: RunOptions) {
  const [lengths, totals] = [rowSums(words), columnSums(words)];
  const [weightsOf, priors] = [runningSums(words), sharedFloats(words.cols)];
  let logs = zeros(words.cols, 0);
  const group = new TaskGroup(run, words.values.length * 1e-4);
  return async (labels: Int32Array, topics: number): Promise<WordTables> => {
    const weights = weightsOf(labels, topics);
    if (topics !== logs.cols) {
      const meanMass = sum(lengths) / topics;
      priors.set(totals.map((total) => priorOf(total, meanMass, topics, words.cols)));
      logs = reshaped(logs, topics);
    }
    await group.map(
      { module: import.meta.url, run: takeLogarithms },
      rangesOf(words.cols, Math.ceil(words.cols / group.size)).map((part) => ({
        weights,
        priors,
        logs,
        ...part,
      })),
    );
    return { weights, priors, logs, masses: massesOf(lengths, languages, labels, topics) };
  };
}

export function takeLogarithms({
  weights,
  priors,
  logs,
  start,
  end,
}: Omit<WordTables, "masses"> & Range): void {
  const { cols, data } = weights;
  const out = logs.data.fill(0, start * cols, end * cols);
  for (let word = start, at = start * cols; word < end; word++) {
    for (const last = at + cols; at < last; at++)
      if (data[at] > 0) out[at] = quickLog(1 + data[at] / priors[word]);
  }
}

/** A row a document and a column a topic: the cosine to the topic's mean, plus the likelihood of the words if any. */
export async function affinitiesOf(evidence: Evidence, labels: Int32Array, profiles: Tables) {
  const { vectors, words } = evidence;
  const affinities = await productOf(vectors, profiles.centres);
  scaleToCosines(affinities, profiles.squares, labels);
  if (words && profiles.words) {
    const sums = await productOf(words, profiles.words.logs);
    addLikelihoods(affinities, sums, { ...evidence, words }, labels, profiles.words);
  }
  return affinities;
}

/** On this thread alone. */
async function productOf(vectors: Vectors, dense: Matrix): Promise<Matrix> {
  const { rows } = vectors;
  if (!isSparse(vectors) && vectors.cols > 0 && rows > 0 && rows <= TILE) return multiply(vectors, dense);
  const product = { rows, cols: dense.cols, data: new Float32Array(rows * dense.cols) };
  if (isSparse(vectors)) multiplySparseRows({ sparse: vectors, dense, product, start: 0, end: rows });
  else if (vectors.cols > 0) {
    for (const { start, end } of rangesOf(rows, TILE))
      product.data.set((await multiply(sliceRows(vectors, start, end), dense)).data, start * dense.cols);
  }
  return product;
}

export function squaredColumnLengths({ rows, cols, data }: Matrix): Float64Array {
  const squares = new Float64Array(cols);
  for (let row = 0, at = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++, at++) squares[col] += data[at] * data[at];
  }
  return squares;
}

/** The cosine of a unit vector to a sum that includes it, once it is taken out. */
function cosineToRest(product: number, square: number): number {
  const rest = square - 2 * product + 1;
  return rest > 1e-4 ? (product - 1) / Math.sqrt(rest) : 0;
}

function scaleToCosines({ rows, cols, data }: Matrix, squares: Float64Array, labels: Int32Array): void {
  const scales = squares.map((square) => 1 / (Math.sqrt(square) || 1));
  for (let row = 0; row < rows; row++) {
    const own = row * cols + Math.max(0, labels[row]);
    const product = data[own];
    for (let topic = 0; topic < cols; topic++) data[row * cols + topic] *= scales[topic];
    if (labels[row] >= 0) data[own] = cosineToRest(product, squares[labels[row]]);
  }
}

/** Each unit vector's cosine to the rest of its topic, or 0 if it has none. */
export function ownCosines(vectors: Vectors, labels: Int32Array): Float32Array {
  const cosines = new Float32Array(labels.length);
  const total = zeros(vectors.cols, 1);
  for (const members of groupsOf(labels)) {
    total.data.fill(0);
    for (const row of members) addToColumn(vectors, row, 1, total, 0);
    const square = dot(total.data, total.data);
    for (const row of members) cosines[row] = cosineToRest(columnProduct(vectors, row, total, 0), square);
  }
  return cosines;
}

/**
 * Adds how much likelier a document's words are in each topic than in the corpus, in nats a word: naive Bayes. It hears
 * the rare words that a few dozen dimensions lose. A document is compared with those of a topic's documents that are
 * in its language, or any word would speak for the topics in that language.
 */
function addLikelihoods(
  { rows, cols, data }: Matrix,
  { data: sums }: Matrix,
  { words, wordWeight = FULL_WORD_WEIGHT, languages, knownShares }: Evidence & { words: SparseMatrix },
  labels: Int32Array,
  { weights, priors, masses }: WordTables,
): void {
  const { offsets, columns, values } = words;
  const priorMasses = range(masses.rows).map((language) => sum(rowOf(masses, language)) / cols || 1);
  const logMasses = Float64Array.from(masses.data, (mass, at) =>
    Math.log1p(mass / priorMasses[Math.floor(at / cols)]),
  );
  const inTopic = new Float32Array(words.cols);
  for (let row = 0; row < rows; row++) {
    const label = labels[row];
    const language = (masses.rows > 1 && languages?.[row]) || 0;
    const first = language * cols;
    const [start, end] = [offsets[row], offsets[row + 1]];
    // In a loop of their own, these reads wait for memory together and not in turn.
    for (let at = start; at < end && label >= 0; at++)
      inTopic[at - start] = weights.data[columns[at] * cols + label];
    let length = 0;
    let own = 0;
    for (let at = start; at < end; at++) {
      length += values[at];
      const others = label < 0 ? 0 : inTopic[at - start] - values[at];
      if (others > 0) own += values[at] * quickLog(1 + others / priors[columns[at]]);
    }
    if (length === 0) continue;
    const scale = (knownShares?.[row] ?? 1) / length;
    for (let topic = 0, at = row * cols; topic < cols; topic++, at++) {
      const likelihood =
        topic === label
          ? own * scale - Math.log1p(Math.max(0, masses.data[first + topic] - length) / priorMasses[language])
          : sums[at] * scale - logMasses[first + topic];
      data[at] += wordWeight * likelihood;
    }
  }
}
