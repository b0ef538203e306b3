import { findNeighbours } from "../cluster/neighbour-search.ts";
import { cosinesTo, productsWithSum } from "../compute/products.ts";
import { range } from "../core/arrays.ts";
import { textOptionsOf } from "../core/options.ts";
import { unitRows } from "../core/vectors.ts";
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
  settings: SummarySettings,
): Promise<Comparison> {
  const { query, threads, signal, onNote } = settings;
  const run = { threads, signal, onNote };
  const { encoder, vectors: raw } = await encodeWith(choice, texts, { ...textOptionsOf(settings), ...run });
  const vectors = unitRows(raw);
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
  const support = (await productsWithSum(vectors, vectors, run)).map((product) => product - 1);
  const relevance =
    query && (await cosinesTo(vectors, await encoder.encode([query], { ...run, role: "query" }), run));
  return { graph, support: positive(support), relevance: relevance ? positive(relevance) : undefined };
}
