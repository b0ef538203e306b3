import { multiplySparse } from "../../compute/products.ts";
import { range, sum } from "../../core/arrays.ts";
import { type Matrix, normalizeRows, pickRows, zeros } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import { columnCounts, pickSparseRows } from "../../core/sparse.ts";
import { isSparse, type Vectors } from "../../core/vectors.ts";
import { countFeatures, type Features } from "../../encoders/features.ts";
import { inverseFrequency, weigh } from "../../encoders/tfidf.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { digestsOf } from "../../text/corpus/digests.ts";
import { FITTED, shuffledByText } from "../discover/sample.ts";
import { topicAxes } from "./axes.ts";
import { type Blend, blended, fitBlend } from "./blend.ts";
import type { Evidence } from "./evidence.ts";

/** How a model turns the words of a text into evidence. */
export interface Space {
  /** What the vectors are: a blend of LSA with other views, LSA alone, the words' weights themselves, or nothing. */
  readonly kind: "blend" | "lsa" | "tfidf" | "words";
  /** Whether stop words are features too. They would mislead a search for topics, but help to tell given codes apart. */
  readonly functionWords?: boolean;
  readonly features: readonly string[];
  /** How many documents hold each feature. */
  readonly holders: Float32Array;
  readonly documents: number;
  /** A row a feature. */
  readonly axes?: Matrix;
  readonly blend?: Blend;
}

type Design = Pick<Space, "kind" | "functionWords">;

const NO_WORDS: Space = { kind: "words", features: [], holders: new Float32Array(), documents: 0 };

/** In so small a corpus, a word that only one text has may be all that the text has. */
export const FEW_DOCUMENTS = 150;

/** Characters tie 球队 to 球员, but also 发票 to 头发. The word table does the first without the second. */
const featuresOf = ({ kind, functionWords }: Design, corpus: Corpus) =>
  countFeatures(corpus, { wordNgrams: 1, hanCharacters: kind !== "blend", functionWords });

/** A blend takes in an encoder's vectors, if they are given as `encoded`. */
export async function fitSpace(
  corpus: Corpus,
  design: Design,
  run: RunOptions,
  encoded?: Matrix,
): Promise<{ space: Space; evidence: Evidence }> {
  const { texts, offsets } = corpus;
  const { kind } = design;
  const found = featuresOf(design, corpus);
  const entries = found.counts.values.length;
  const counted = including({ ...NO_WORDS, ...design }, found, texts.filter((text) => text.trim()).length);
  const weighed = weighIn(counted, found);
  if (kind === "tfidf" || kind === "words")
    return { space: counted, evidence: await project(counted, weighed, run) };

  const { words } = weighed;
  const keys = encoded ? texts : digestsOf(corpus);
  const sample = shuffledByText(keys, run.seed)
    .filter((row, at, order) => offsets[row + 1] > offsets[row] && keys[row] !== keys[order[at - 1]])
    .slice(0, FITTED);
  const axes = await topicAxes(pickSparseRows(words, sample), run);
  const space = { ...counted, axes };
  if (kind === "lsa") return { space, evidence: await project(space, weighed, run) };
  const recurrence = sum(counted.holders) / (entries || 1);
  const { blend, evidence } = await fitBlend({ corpus, words, axes, encoded }, sample, recurrence, run);
  return { space: { ...space, blend }, evidence };
}

/** `vectors` are those of the model's encoder, if it has one. Outside a blend they alone decide. */
export async function evidenceIn(
  space: Space,
  corpus: Corpus,
  run: RunOptions,
  vectors?: Vectors,
): Promise<Evidence> {
  const { axes, blend } = space;
  if (vectors && !blend) return { vectors };
  const encoded = vectors && !isSparse(vectors) ? vectors : undefined;
  const weighed = weighIn(space, featuresOf(space, corpus));
  return axes && blend
    ? blended(blend, { corpus, words: weighed.words, axes, encoded }, run)
    : project(space, weighed, run);
}

/** A space that also knows the words of some more texts. Its old features keep their places. */
export function growSpace(space: Space, corpus: Corpus): Space {
  const grown = including(space, featuresOf(space, corpus), corpus.texts.length);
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

/** A word in one text ties it to no other. New features are sorted, so that the order of the texts leaves no trace. */
function including(space: Space, { names, counts }: Features, added: number): Space {
  const documents = space.documents + added;
  const least = documents > FEW_DOCUMENTS || space.kind === "blend" ? 2 : 1;
  const [features, holders, columnOf] = [[...space.features], [...space.holders], columnsOf(space)];
  const found = columnCounts(counts);
  const unknown = range(names.length).filter((at) => {
    const column = columnOf.get(names[at]);
    if (column !== undefined) holders[column] += found[at];
    return column === undefined && found[at] >= least;
  });
  for (const at of unknown.sort((a, b) => (names[a] < names[b] ? -1 : 1)))
    holders[features.push(names[at]) - 1] = found[at];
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
  const idf = holders.map((count) => inverseFrequency(count, documents));
  if (space.kind === "blend") return { words: weigh(counts, columns, idf, true) };
  const rarities = Float32Array.from(columns, (column) => inverseFrequency(holders[column] ?? 1, documents));
  const [familiarity, knownShares] = [new Float32Array(counts.rows), new Float32Array(counts.rows)];
  for (let row = 0; row < counts.rows; row++) {
    let [length, squares, known] = [0, 0, 0];
    for (let at = counts.offsets[row]; at < counts.offsets[row + 1]; at++) {
      const count = counts.values[at];
      const weight = rarities[counts.columns[at]] * (count > 1 ? 1 + Math.log(count) : count);
      length += weight;
      squares += weight * weight;
      if (columns[counts.columns[at]] >= 0) known += weight * weight;
      if (columns[counts.columns[at]] >= 0) knownShares[row] += weight;
    }
    knownShares[row] /= length || 1;
    // A long text has a higher cosine to any topic's centre, by about the root of the sum of its unit weights.
    familiarity[row] = known && Math.sqrt(known / (length * Math.sqrt(squares)));
  }
  return {
    words: weigh(counts, columns, idf, true),
    familiarity,
    knownShares: space.kind === "words" ? knownShares : undefined,
  };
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
