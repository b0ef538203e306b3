import { findNeighbours } from "../cluster/neighbour-search.ts";
import { multiplyVectors } from "../compute/products.ts";
import { range } from "../core/arrays.ts";
import { zeros } from "../core/matrix.ts";
import { sumsByLabel, type Vectors } from "../core/vectors.ts";
import { encodeWith } from "../encoders/choice.ts";
import type { Encoder } from "../encoders/encoder.ts";
import type { SummarySettings } from "./options.ts";
import type { Comparison } from "./rank.ts";
import { ALL_PAIRS_UP_TO } from "./word-similarity.ts";

/** In a long text, each sentence links to this many of its nearest. */
const NEIGHBOURS = 50;

/** Compares sentences, with each other and with a query, by an encoder's cosines. Negative ones count as 0. */
export async function compareByVectors(
  texts: readonly string[],
  choice: string | Encoder,
  { query, stopWords, dictionary, threads, signal }: SummarySettings,
): Promise<Comparison> {
  const run = { threads, signal };
  const { encoder, vectors } = await encodeWith(choice, texts, { stopWords, dictionary, ...run });
  const wanted = texts.length <= ALL_PAIRS_UP_TO ? texts.length : NEIGHBOURS;
  const { k, indices, similarities } = await findNeighbours(vectors, wanted, run);
  const positive = (cosines: Float32Array) => cosines.map((cosine) => Math.max(0, cosine));
  const sources = range(indices.length).map((edge) => Math.floor(edge / k));
  const graph = {
    vertices: texts.length,
    sources,
    targets: indices,
    weights: positive(similarities),
    directed: true,
  };
  const productsWithSumOf = async (others: Vectors) => {
    const total = sumsByLabel(others, new Int32Array(others.rows), zeros(others.cols, 1));
    return (await multiplyVectors(vectors, total, run)).data;
  };
  return {
    graph,
    support: positive((await productsWithSumOf(vectors)).map((product) => product - 1)),
    relevance: query ? positive(await productsWithSumOf(await encoder.encode([query], run))) : undefined,
  };
}
