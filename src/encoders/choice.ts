import { z } from "zod";
import type { RunOptions } from "../core/run.ts";
import type { Vectors } from "../core/vectors.ts";
import type { TextOptions } from "../text/analyzer.ts";
import { type Encoder, type Fitted, isEncoder } from "./encoder.ts";

/** An encoder, or its name. */
export const encoderChoice = z.custom<string | Encoder>(
  (value) => isEncoder(value) || (typeof value === "string" && value !== ""),
  "expected an encoder or the name of one",
);

/** The encoders that are fitted to the texts at hand, so that their vectors do not compare between runs. */
export function isFittedAnew(choice: string | Encoder | undefined): choice is "lsa" | "tfidf" {
  return choice === "lsa" || choice === "tfidf";
}

/** Loads a fixed encoder that is given by name, so that a job on many documents does so once. */
export async function loadIfFixed(
  choice: string | Encoder,
  options: TextOptions & RunOptions,
): Promise<Encoder | "lsa" | "tfidf"> {
  if (typeof choice !== "string" || isFittedAnew(choice)) return choice;
  const { stopWords, dictionary, threads, signal, onProgress } = options;
  const { loadEncoder } = await import("./load.ts");
  return loadEncoder(choice, { stopWords, dictionary, threads, signal, onProgress });
}

/** Encodes texts with any choice of encoder, fitting it to them if it is of that kind. */
export async function encodeWith(
  choice: string | Encoder,
  texts: readonly string[],
  options: TextOptions & RunOptions,
): Promise<Fitted<Vectors>> {
  const { stopWords, dictionary, seed, threads, signal, onProgress } = options;
  const run = { seed, threads, signal, onProgress };
  const encoder = await loadIfFixed(choice, options);
  if (encoder === "tfidf")
    return (await import("./tfidf.ts")).fitTfidf(texts, { stopWords, dictionary, ...run });
  if (encoder === "lsa") return (await import("./lsa.ts")).fitLsa(texts, { stopWords, dictionary, ...run });
  return { encoder, vectors: await encoder.encode(texts, run) };
}
