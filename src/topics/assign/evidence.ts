import { multiplySparse } from "../../compute/products.ts";
import type { BatchOptions } from "../../compute/stream.ts";
import { normalizeRows, zeros } from "../../core/matrix.ts";
import { sampleOf } from "../../core/random.ts";
import { runOf } from "../../core/run.ts";
import { pickSparseRows, type SparseMatrix } from "../../core/sparse.ts";
import { isSparse, unitRows, type Vectors } from "../../core/vectors.ts";
import { encodeAll } from "../../encoders/batches.ts";
import { tfidfOf, tfidfOptions } from "../../encoders/tfidf.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { FEW_DOCUMENTS } from "../discover/leaves.ts";
import { FITTED } from "../discover/sample.ts";
import type { TopicSettings } from "../options.ts";
import { topicAxes } from "./axes.ts";

/** What is known of each document, a row each. */
export interface Evidence {
  readonly vectors: Vectors;
  /** TF-IDF weights, when the vectors were made from these same words. */
  readonly words?: SparseMatrix;
}

/** Some rows, with vectors of unit length, in memory that threads share. */
export function pickEvidence({ vectors, words }: Evidence, rows: readonly number[]): Evidence {
  const picked = unitRows(vectors, rows, zeros);
  return {
    vectors: picked,
    words: words === vectors && isSparse(picked) ? picked : words && pickSparseRows(words, rows),
  };
}

const LSA_DIMENSIONS = 64;

/** How many texts are not blank, counted no further than `enough`. */
function countWritten(texts: readonly string[], enough: number): number {
  let count = 0;
  for (const text of texts) if (text.trim() && ++count > enough) break;
  return count;
}

/** A word in one document ties it to no other, but in a small corpus it may be all that the document has. */
export function topicTfidf(corpus: Corpus) {
  return tfidfOf(
    corpus,
    tfidfOptions.parse({ minDocuments: countWritten(corpus.texts, FEW_DOCUMENTS) > FEW_DOCUMENTS ? 2 : 1 }),
  );
}

/** Only the built-in encoders wait for the corpus. Any other has been loaded by now. */
export async function gatherEvidence(
  texts: readonly string[],
  corpus: Promise<Corpus>,
  settings: TopicSettings & BatchOptions,
): Promise<Evidence> {
  const { vectors, encoder } = settings;
  if (vectors) return { vectors };
  if (typeof encoder === "object")
    return { vectors: await encodeAll(texts, encoder, { ...runOf(settings), executor: settings.executor }) };

  const { vectors: words } = topicTfidf(await corpus);
  if (encoder === "tfidf") return { vectors: words, words };
  // Without some loss of detail LSA would not tie related words together.
  const dimensions = Math.min(
    LSA_DIMENSIONS,
    Math.ceil(1.5 * Math.sqrt(countWritten(texts, LSA_DIMENSIONS ** 2))),
  );
  const fitted =
    words.rows > FITTED ? pickSparseRows(words, sampleOf(words.rows, FITTED, settings.seed)) : words;
  const axes = await topicAxes(fitted, dimensions, settings);
  return { vectors: normalizeRows(await multiplySparse(words, axes, settings)), words };
}
