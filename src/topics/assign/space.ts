import { multiplySparse } from "../../compute/products.ts";
import { type Matrix, normalizeRows, pickRows, zeros } from "../../core/matrix.ts";
import { sampleOf } from "../../core/random.ts";
import type { RunOptions } from "../../core/run.ts";
import { columnCounts, pickSparseRows, type SparseMatrix } from "../../core/sparse.ts";
import { countFeatures, type Features } from "../../encoders/features.ts";
import { inverseFrequency, weigh } from "../../encoders/tfidf.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { FEW_DOCUMENTS } from "../discover/leaves.ts";
import { FITTED } from "../discover/sample.ts";
import { topicAxes } from "./axes.ts";
import type { Evidence } from "./evidence.ts";

/** How a model turns the words of a text into evidence. */
export interface Space {
  /** What the vectors are: the words' weights on LSA's axes, those weights themselves, or nothing. */
  readonly kind: "lsa" | "tfidf" | "words";
  readonly features: readonly string[];
  /** How many documents hold each feature. */
  readonly holders: Float32Array;
  readonly documents: number;
  /** A row a feature. */
  readonly axes?: Matrix;
}

const NO_WORDS: Space = { kind: "words", features: [], holders: new Float32Array(), documents: 0 };

const LSA_DIMENSIONS = 64;

const featuresOf = (corpus: Corpus) => countFeatures(corpus, { wordNgrams: 1, hanCharacters: true });

export async function fitSpace(
  corpus: Corpus,
  kind: Space["kind"],
  run: RunOptions,
): Promise<{ space: Space; evidence: Evidence }> {
  const found = featuresOf(corpus);
  const documents = corpus.texts.filter((text) => text.trim()).length;
  const counted = including({ ...NO_WORDS, kind }, found, documents);
  const weighed = weighIn(counted, found);
  const space = kind === "lsa" ? { ...counted, axes: await axesOf(weighed.words, documents, run) } : counted;
  return { space, evidence: await project(space, weighed, run) };
}

function axesOf(words: SparseMatrix, documents: number, run: RunOptions): Promise<Matrix> {
  // Without some loss of detail LSA would not tie related words together.
  const dimensions = Math.min(LSA_DIMENSIONS, Math.ceil(1.5 * Math.sqrt(documents)));
  const sample =
    words.rows > FITTED ? pickSparseRows(words, sampleOf(words.rows, FITTED, run.seed ?? 0)) : words;
  return topicAxes(sample, dimensions, run);
}

export function evidenceIn(space: Space, corpus: Corpus, run: RunOptions): Promise<Evidence> {
  return project(space, weighIn(space, featuresOf(corpus)), run);
}

/** A space that also knows the words of some more texts. Its old features keep their places. */
export function growSpace(space: Space, corpus: Corpus): Space {
  const grown = including(space, featuresOf(corpus), corpus.texts.length);
  return { ...grown, axes: space.axes && enlarged(space.axes, grown.features.length, space.axes.cols) };
}

/** The same numbers with zeros after and below them. */
export function enlarged({ rows, cols, data }: Matrix, moreRows: number, moreCols: number): Matrix {
  const larger = zeros(moreRows, moreCols);
  for (let row = 0; row < rows; row++)
    larger.data.set(data.subarray(row * cols, (row + 1) * cols), row * moreCols);
  return larger;
}

/** Only some of the features, in the order given. */
export function pickFeatures(space: Space, rows: readonly number[]): Space {
  return {
    ...space,
    features: rows.map((row) => space.features[row]),
    holders: Float32Array.from(rows, (row) => space.holders[row]),
    axes: space.axes && pickRows(space.axes, rows),
  };
}

/** A word in one document ties it to no other, but in a small corpus it may be all that the document has. */
function including(space: Space, { names, counts }: Features, added: number): Space {
  const documents = space.documents + added;
  const least = documents > FEW_DOCUMENTS ? 2 : 1;
  const [features, holders, columnOf] = [[...space.features], [...space.holders], columnsOf(space)];
  for (const [at, count] of columnCounts(counts).entries()) {
    const column = columnOf.get(names[at]);
    if (column !== undefined) holders[column] += count;
    else if (count >= least) holders[features.push(names[at]) - 1] = count;
  }
  return { ...space, features, holders: Float32Array.from(holders), documents };
}

/** Only saves time when a model assigns many batches. */
const columnCache = new WeakMap<readonly string[], Map<string, number>>();

function columnsOf({ features }: Space): Map<string, number> {
  const columns = columnCache.get(features) ?? new Map(features.map((feature, column) => [feature, column]));
  columnCache.set(features, columns);
  return columns;
}

function weighIn(space: Space, { names, counts }: Features) {
  const { holders, documents } = space;
  const columnOf = columnsOf(space);
  const columns = Int32Array.from(names, (name) => columnOf.get(name) ?? -1);
  const rarities = Float32Array.from(columns, (column) => inverseFrequency(holders[column] ?? 1, documents));
  const familiarity = new Float32Array(counts.rows);
  for (let row = 0; row < counts.rows; row++) {
    let [length, squares, known] = [0, 0, 0];
    for (let at = counts.offsets[row]; at < counts.offsets[row + 1]; at++) {
      const count = counts.values[at];
      const weight = rarities[counts.columns[at]] * (count > 1 ? 1 + Math.log(count) : count);
      length += weight;
      squares += weight * weight;
      if (columns[counts.columns[at]] >= 0) known += weight * weight;
    }
    // A long text has a higher cosine to any topic's centre, by about the root of the sum of its unit weights.
    familiarity[row] = known && Math.sqrt(known / (length * Math.sqrt(squares)));
  }
  const idf = holders.map((count) => inverseFrequency(count, documents));
  return { words: weigh(counts, columns, idf, true), familiarity };
}

async function project(
  { kind, axes }: Space,
  weighed: ReturnType<typeof weighIn>,
  run: RunOptions,
): Promise<Evidence> {
  const { words } = weighed;
  if (axes) return { ...weighed, vectors: normalizeRows(await multiplySparse(words, axes, run)) };
  return { ...weighed, vectors: kind === "tfidf" ? words : zeros(words.rows, 0) };
}
