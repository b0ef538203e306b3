import { topIndices } from "../../core/arrays.ts";
import { dot, type Matrix, normalizeRows, rowOf } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import type { Encoder } from "../../encoders/encoder.ts";
import { type Article, writtenTerm } from "../concepts/article.ts";
import { bagMaker } from "../concepts/bags.ts";
import type { InteractionGraph } from "../concepts/graph.ts";
import type { Reader } from "./matcher.ts";
import { termSimilarities } from "./similarities.ts";
import { factFeatures, termFeatures } from "./vertex-features.ts";
import { wholeFacts } from "./whole-features.ts";

/** A pair as the network takes it. */
export interface Example {
  readonly vertices: number;
  /** A row a vertex. */
  readonly features: Float32Array;
  /** For each vertex, the share that each of its neighbours has in what it hears. */
  readonly edges: Float32Array;
  readonly weights: Float64Array;
  readonly whole: readonly number[];
  /** For the Siamese encoder: word vectors, and those that each vertex has on one side and then on the other. */
  readonly words?: { vectors: readonly Float32Array[]; members: readonly (readonly number[])[] };
}

/** The vectors that a matcher's encoders give some articles, and their words. */
export interface Embeddings {
  readonly words?: ReadonlyMap<string, Float32Array>;
  readonly articles?: ReadonlyMap<string, Float32Array>;
}

/** Max-pooling sees neither order nor repeats, so the weightiest words stand for the first 200 tokens of Liu et al.'s code. */
export const WORDS_PER_SIDE = 32;

export function widthsOf({ design: { graph, terms, facts, whole }, wordVectors, encoder }: Reader) {
  return {
    vertex: graph ? 8 * +terms + 14 * +facts : 0,
    word: graph ? (wordVectors?.dimensions ?? 0) : 0,
    whole: (whole ? 5 + 38 * +facts : 0) + (encoder ? 1 : 0),
  };
}

export async function embed(
  articles: readonly Article[],
  reader: Reader,
  run: RunOptions,
): Promise<Embeddings> {
  async function vectorsOf(encoder: Encoder<Matrix>, textsOf: (article: Article) => string[]) {
    const texts = [...new Set([...new Set(articles)].flatMap(textsOf))];
    const vectors = normalizeRows(await encoder.encode(texts, run));
    return new Map(texts.map((text, row) => [text, rowOf(vectors, row)]));
  }
  const { wordVectors, encoder } = reader;
  const spellings = (article: Article) => article.terms.keys.map((_, term) => writtenTerm(article, term));
  return {
    words: wordVectors && (await vectorsOf(wordVectors, spellings)),
    articles: encoder && (await vectorsOf(encoder, ({ text }) => [text])),
  };
}

export function exampleOf(graph: InteractionGraph, reader: Reader, embeddings: Embeddings): Example {
  const { pool, vertices } = graph;
  const { design } = reader;
  const features = new Float32Array(vertices.length * widthsOf(reader).vertex);
  let filled = 0;
  const append = (values: readonly number[]) => {
    for (const value of values) features[filled++] = value;
  };
  for (const vertex of design.graph ? vertices : []) {
    if (design.terms) append(termFeatures(vertex, pool));
    if (design.facts) append(factFeatures(vertex, pool));
  }

  const all = bagMaker(pool)(pool.sentences);
  const [a, b] = pool.articles.map(({ text }) => embeddings.articles?.get(text));
  const whole = [
    ...(design.whole ? termSimilarities(all, pool) : []),
    ...(design.whole && design.facts ? wholeFacts(all, pool) : []),
    ...(a && b ? [dot(a, b)] : []),
  ];
  const words = embeddings.words && wordsOf(graph, embeddings.words);
  return {
    vertices: vertices.length,
    features,
    edges: rowShares(graph),
    weights: graph.weights,
    whole,
    words,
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
): Example["words"] {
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
