import type { BatchOptions } from "../compute/stream.ts";
import { runOf } from "../core/run.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import type { Vectors } from "../core/vectors.ts";
import { encodeAll } from "../encoders/batches.ts";
import { lsaOf } from "../encoders/lsa.ts";
import { tfidfOf, tfidfOptions } from "../encoders/tfidf.ts";
import type { Corpus } from "../text/corpus.ts";
import { FEW_DOCUMENTS } from "./leaves.ts";
import type { TopicSettings } from "./options.ts";

/** What is known of each document, a row each. */
export interface Evidence {
  readonly vectors: Vectors;
  /** TF-IDF weights, when the vectors were made from these same words. */
  readonly words?: SparseMatrix;
}

const LSA_DIMENSIONS = 64;

const countWritten = (texts: readonly string[]) => texts.filter((text) => text.trim()).length;

/** A word in one document ties it to no other, but in a small corpus it may be all that the document has. */
export function topicTfidf(corpus: Corpus) {
  return tfidfOf(
    corpus,
    tfidfOptions.parse({ minDocuments: countWritten(corpus.texts) > FEW_DOCUMENTS ? 2 : 1 }),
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
    return { vectors: await encodeAll(texts, encoder, { ...runOf(settings), runner: settings.runner }) };

  const tfidf = topicTfidf(await corpus);
  if (encoder === "tfidf") return { vectors: tfidf.vectors, words: tfidf.vectors };
  // Without some loss of detail LSA would not tie related words together.
  const dimensions = Math.min(LSA_DIMENSIONS, Math.ceil(1.5 * Math.sqrt(countWritten(texts))));
  return { vectors: (await lsaOf(tfidf, dimensions, settings)).vectors, words: tfidf.vectors };
}
