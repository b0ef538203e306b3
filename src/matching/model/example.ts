import { topIndices } from "../../core/arrays.ts";
import { dot, type Matrix, normalizeRows, rowOf } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import type { Encoder } from "../../encoders/encoder.ts";
import { type Article, writtenTerm } from "../articles/article.ts";
import type { InteractionGraph } from "../concepts/graph.ts";
import { graphOf } from "../pairs.ts";
import type { Comparison } from "./comparison.ts";
import type { Reader } from "./matcher.ts";
import { factFeatures, termFeatures } from "./vertex-features.ts";
import { wholeFeatures, wholeWidth } from "./whole-features.ts";

/** A pair as the network takes it. */
export interface Example {
  readonly whole: readonly number[];
  readonly graph?: GraphExample;
}

export interface GraphExample {
  readonly vertices: number;
  /** A row a vertex. */
  readonly features: Float32Array;
  /** For each vertex, the share that each of its neighbours has in what it hears. */
  readonly edges: Float32Array;
  readonly weights: Float64Array;
  /** For the Siamese encoder: word vectors, and those that each vertex has on one side and then on the other. */
  readonly words?: { vectors: readonly Float32Array[]; members: readonly (readonly number[])[] };
}

/** The vectors that a matcher's encoders have given some articles, and their words. */
export class Embeddings {
  readonly words = new Map<string, Float32Array>();
  readonly articles = new Map<string, Float32Array>();

  /** Encodes what is still missing. */
  async add(articles: readonly Article[], { wordVectors, encoder }: Reader, run: RunOptions): Promise<void> {
    async function fill(
      known: Map<string, Float32Array>,
      by: Encoder<Matrix>,
      textsOf: (article: Article) => string[],
    ) {
      const texts = [...new Set([...new Set(articles)].flatMap(textsOf))].filter((text) => !known.has(text));
      if (texts.length === 0) return;
      const vectors = normalizeRows(await by.encode(texts, run));
      for (const [row, text] of texts.entries()) known.set(text, rowOf(vectors, row));
    }
    const spellings = (article: Article) => article.terms.keys.map((_, term) => writtenTerm(article, term));
    if (wordVectors) await fill(this.words, wordVectors, spellings);
    if (encoder) await fill(this.articles, encoder, ({ text }) => [text]);
  }
}

/** Max-pooling sees neither order nor repeats, so the weightiest words stand for the first 200 tokens of Liu et al.'s code. */
export const WORDS_PER_SIDE = 32;

export function widthsOf({ design, wordVectors, encoder }: Reader) {
  return {
    vertex: design.graph ? 8 * +design.terms + 14 * +design.facts : 0,
    word: design.graph ? (wordVectors?.dimensions ?? 0) : 0,
    whole: wholeWidth(design) + (encoder ? 1 : 0),
  };
}

export function exampleOf(comparison: Comparison, reader: Reader, { words, articles }: Embeddings): Example {
  const { design } = reader;
  const [{ article: a }, { article: b }] = comparison;
  const whole = wholeFeatures(comparison, design);
  const [x, y] = reader.encoder ? [articles.get(a.text), articles.get(b.text)] : [];
  if (x && y) whole.push(dot(x, y));
  return { whole, graph: design.graph ? graphExample(graphOf([a, b], design), reader, words) : undefined };
}

function graphExample(graph: InteractionGraph, reader: Reader, words: Embeddings["words"]): GraphExample {
  const { pool, vertices, weights } = graph;
  const features = new Float32Array(vertices.length * widthsOf(reader).vertex);
  let filled = 0;
  const append = (values: readonly number[]) => {
    for (const value of values) features[filled++] = value;
  };
  for (const vertex of vertices) {
    if (reader.design.terms) append(termFeatures(vertex, pool));
    if (reader.design.facts) append(factFeatures(vertex, pool));
  }
  return {
    vertices: vertices.length,
    features,
    edges: rowShares(graph),
    weights,
    words: reader.wordVectors && wordsOf(graph, words),
  };
}

function rowShares({ edges, vertices: { length } }: InteractionGraph): Float32Array {
  const shares = edges.slice();
  for (let start = 0; start < shares.length; start += length) {
    let total = 0;
    for (let at = start; at < start + length; at++) total += edges[at];
    for (let at = start; at < start + length; at++) shares[at] /= total;
  }
  return shares;
}

function wordsOf(
  { pool, vertices }: InteractionGraph,
  table: ReadonlyMap<string, Float32Array>,
): GraphExample["words"] {
  const rows = new Map<Float32Array, number>();
  const vectorsBySide = pool.articles.map((article, side) =>
    Array.from(pool.held[side], (own) => own >= 0 && table.get(writtenTerm(article, own))),
  );
  const members = vertices.flatMap(({ bag }) =>
    [bag.a, bag.b].map((counts, side) => {
      const weights = bag.terms.map((term, at) => counts[at] * pool.rarities[term]);
      return topIndices(weights, WORDS_PER_SIDE).flatMap((at) => {
        const vector = counts[at] > 0 && vectorsBySide[side][bag.terms[at]];
        if (!vector) return [];
        if (!rows.has(vector)) rows.set(vector, rows.size);
        return [rows.get(vector) as number];
      });
    }),
  );
  return { vectors: [...rows.keys()], members };
}
