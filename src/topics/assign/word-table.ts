import { multiplySparse } from "../../compute/products.ts";
import { sum } from "../../core/arrays.ts";
import { lazy } from "../../core/lazy.ts";
import { type Matrix, rowOf, zeros } from "../../core/matrix.ts";
import { Numbering } from "../../core/numbering.ts";
import type { RunOptions } from "../../core/run.ts";
import { columnCounts, rowSums, type SparseMatrix } from "../../core/sparse.ts";
import { addToColumn } from "../../core/vectors.ts";
import { countFeatures, type Features } from "../../encoders/features.ts";
import { inverseFrequency, weigh } from "../../encoders/tfidf.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { FEW_DOCUMENTS } from "../discover/leaves.ts";
import { ownCosines, priorOf, squaredColumnLengths, WORD_WEIGHT } from "./affinity.ts";
import type { Fits } from "./space.ts";

export interface WordCounts {
  readonly features: readonly string[];
  readonly documents: number;
  /** How many documents hold each feature. */
  readonly holders: Float32Array;
  /** Each feature's summed TF-IDF weight in each topic: a row a feature. */
  readonly weights: Matrix;
  /** The least closeness at which a text has a topic. */
  readonly floor: number;
}

/** The floor lies a margin under all but a few of the fitted documents, and well under their median. */
const FLOOR = { quantile: 0.03, margin: 0.85, ofMedian: 0.4 };

const featuresOf = (corpus: Corpus) => countFeatures(corpus, { wordNgrams: 1, hanCharacters: true });

/** What the topics' words are: the naive Bayes model that fitting settles documents with, able to grow. */
export class WordTable {
  static readonly EMPTY = new WordTable({
    features: [],
    documents: 0,
    holders: new Float32Array(),
    weights: zeros(0, 0),
    floor: 0,
  });

  readonly counts: WordCounts;
  private readonly numbering = lazy(() => numbered(this.counts.features));
  private readonly squares = lazy(() => squaredColumnLengths(this.counts.weights));
  private readonly likelihoods = lazy(() => likelihoodsOf(this.counts.weights));

  constructor(counts: WordCounts) {
    this.counts = counts;
  }

  /** A table that has also learnt from these texts, whose labels are below `topics`. */
  including(corpus: Corpus, labels: Int32Array, topics: number): WordTable {
    const old = this.counts;
    const found = featuresOf(corpus);
    const documents = old.documents + corpus.texts.length;
    const numbering = numbered(old.features);
    const newHolders = columnCounts(found.counts);
    const least = documents > FEW_DOCUMENTS ? 2 : 1;
    const columns = newHolders.map((count, at) =>
      count >= least ? numbering.idOf(found.names[at]) : numbering.find(found.names[at]),
    );

    const holders = new Float32Array(numbering.keys.length);
    holders.set(old.holders);
    for (const [at, column] of columns.entries()) if (column >= 0) holders[column] += newHolders[at];
    const weights = zeros(holders.length, topics);
    for (let row = 0; row < old.weights.rows; row++) rowOf(weights, row).set(rowOf(old.weights, row));
    const vectors = weigh(
      found.counts,
      columns,
      holders.map((count) => inverseFrequency(count, documents)),
      true,
    );
    for (const [row, label] of labels.entries()) addToColumn(vectors, row, 1, weights, label);
    const floor = old.documents > 0 ? old.floor : floorOf(vectors, labels);
    return new WordTable({ features: numbering.keys, documents, holders, weights, floor });
  }

  /** An affinity is how much likelier a text's words are in a topic than in the corpus at large. */
  async fitsOf(corpus: Corpus, run: RunOptions): Promise<Fits> {
    const { weights, floor } = this.counts;
    const vectors = this.vectorsOf(featuresOf(corpus));
    const lengths = rowSums(vectors);
    const affinities = await multiplySparse(vectors, this.likelihoods(), run);
    for (const [row, length] of lengths.entries()) {
      const own = rowOf(affinities, row);
      for (let topic = 0; topic < own.length; topic++) own[topic] *= WORD_WEIGHT / (length || 1);
    }
    const cosineOf = (row: number, topic: number) => {
      let product = 0;
      for (let at = vectors.offsets[row]; at < vectors.offsets[row + 1]; at++) {
        product += vectors.values[at] * (weights.data[vectors.columns[at] * weights.cols + topic] ?? 0);
      }
      return product / Math.sqrt(this.squares()[topic]);
    };
    return {
      affinities,
      cosineOf,
      isNear: (row, topic) => closeness(cosineOf(row, topic), lengths[row]) > floor,
    };
  }

  /** TF-IDF vectors over the features, with one more column for every unknown word. */
  private vectorsOf({ names, counts }: Features): SparseMatrix {
    const { holders, documents } = this.counts;
    const columns = Int32Array.from(names, (name) => this.numbering().find(name));
    const idf = Float32Array.from(columns, (column) => inverseFrequency(holders[column] ?? 1, documents));
    const vectors = weigh(
      counts,
      columns.map((_, at) => at),
      idf,
      true,
    );
    const unknown = holders.length;
    const known = columns.map((column) => (column < 0 ? unknown : column));
    for (let at = 0; at < vectors.columns.length; at++) vectors.columns[at] = known[vectors.columns[at]];
    return { ...vectors, cols: unknown + 1 };
  }
}

/** A long text has a higher cosine to any topic's centre, by about the root of the sum of its weights. */
const closeness = (cosine: number, length: number) => cosine / Math.sqrt(length);

/** From how close each document is to the rest of its topic. */
function floorOf(vectors: SparseMatrix, labels: Int32Array): number {
  const cosines = ownCosines(vectors, labels);
  const all = rowSums(vectors).map((length, row) => closeness(cosines[row], length));
  const known = all.filter((value, row) => labels[row] >= 0 && Number.isFinite(value)).sort();
  const at = (quantile: number) => known[Math.floor(quantile * known.length)] ?? 0;
  return Math.min(FLOOR.margin * at(FLOOR.quantile), FLOOR.ofMedian * at(0.5));
}

function numbered(features: readonly string[]): Numbering {
  const numbering = new Numbering();
  for (const feature of features) numbering.idOf(feature);
  return numbering;
}

/** The log of each word's smoothed share of each topic over its share of the average topic; then a row for the unknown. */
function likelihoodsOf({ rows, cols: topics, data }: Matrix): Matrix {
  const masses = new Float64Array(topics);
  for (let at = 0; at < data.length; at++) masses[at % topics] += data[at];
  const meanMass = sum(masses) / topics;
  const table = zeros(rows + 1, topics);
  for (let row = 0; row <= rows; row++) {
    const weights = data.subarray(row * topics, (row + 1) * topics);
    const total = sum(weights);
    const prior = priorOf(total, meanMass, topics, rows);
    const usual = (total / topics + prior) / (2 * meanMass);
    for (let topic = 0; topic < topics; topic++) {
      const share = ((weights[topic] ?? 0) + prior) / (masses[topic] + meanMass);
      table.data[row * topics + topic] = Math.log(share / usual);
    }
  }
  return table;
}
