import type { SparseMatrix } from "../core/sparse.ts";
import type { Vectors } from "../core/vectors.ts";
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

export async function evidenceFromWords(corpus: Corpus, settings: TopicSettings): Promise<Evidence> {
  // A word in one document ties it to no other, but in a small corpus it may be all that the document has.
  const written = corpus.texts.filter((text) => text.trim()).length;
  const tfidf = tfidfOf(corpus, tfidfOptions.parse({ minDocuments: written > FEW_DOCUMENTS ? 2 : 1 }));
  if (settings.encoder === "tfidf") return { vectors: tfidf.vectors, words: tfidf.vectors };
  // Without some loss of detail LSA would not tie related words together.
  const dimensions = Math.min(LSA_DIMENSIONS, Math.ceil(1.5 * Math.sqrt(written)));
  return { vectors: (await lsaOf(tfidf, dimensions, settings)).vectors, words: tfidf.vectors };
}
