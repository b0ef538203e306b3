import type { RunOptions } from "../core/run.ts";
import type { Vectors } from "../core/vectors.ts";

export interface EncodeOptions extends RunOptions {
  /** Some models put a different prompt before a query. The default is "document". */
  role?: "query" | "document";
}

/** Turns texts into vectors, a row a text, to be compared by cosine. A vector never depends on the rest of the batch. */
export interface Encoder<V extends Vectors = Vectors> {
  readonly dimensions: number;
  encode(texts: readonly string[], options?: EncodeOptions): Promise<V>;
}

/** An encoder, with the vectors of the texts that it was fitted to. */
export interface Fitted<V extends Vectors> {
  readonly encoder: Encoder<V>;
  readonly vectors: V;
}

export function isEncoder(value: unknown): value is Encoder {
  return typeof (value as Partial<Encoder> | undefined)?.encode === "function";
}

/** The encoders that are fitted to the texts at hand, so that their vectors do not compare between runs. */
export function isFittedAnew(choice: string | Encoder | undefined): choice is "lsa" | "tfidf" {
  return choice === "lsa" || choice === "tfidf";
}

/** A note about texts that were cut names this many of them. */
export const CUT_IDS_SHOWN = 20;

/** A name may come to mean other weights. This text's vector tells. */
export const PROBE = "People read the news about the world and the economy. 人们阅读关于世界和经济的新闻。";
