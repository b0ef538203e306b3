import { z } from "zod";
import { type RunOptions, runOf } from "../core/run.ts";
import type { Vectors } from "../core/vectors.ts";
import { contentOf } from "../text/asides/asides.ts";
import type { TextOptions } from "../text/options.ts";
import { type Encoder, type Fitted, isEncoder, isFittedAnew } from "./encoder.ts";
import { loadEncoder, refuseTransformerOptions } from "./load.ts";
import type { LoadOptions } from "./options.ts";

export { encoderModel } from "./options.ts";

type Choosing = TextOptions & RunOptions & Pick<LoadOptions, "encoderModel" | "cache">;

/** An encoder, or its name. */
export const encoderChoice = z.custom<string | Encoder>(
  (value) => isEncoder(value) || (typeof value === "string" && value !== ""),
  "expected an encoder or the name of one",
);

/** Loads a fixed encoder that is given by name, so that a job on many documents does so once. */
export async function loadIfFixed(
  choice: string | Encoder,
  sample: readonly string[],
  options: Choosing,
): Promise<Encoder | "lsa" | "tfidf"> {
  const { stopWords, dictionary, encoderModel, cache } = options;
  if (typeof choice !== "string") return choice;
  if (!isFittedAnew(choice))
    return loadEncoder(choice, { sample, stopWords, dictionary, encoderModel, cache, ...runOf(options) });
  refuseTransformerOptions({ encoderModel });
  return choice;
}

/** Encodes the content of texts with any choice of encoder, fitting it to them if it is of that kind. */
export async function encodeWith(
  choice: string | Encoder,
  texts: readonly string[],
  options: Choosing,
): Promise<Fitted<Vectors>> {
  const contents = texts.map((text) => contentOf(text, options));
  const encoder = await loadIfFixed(choice, contents, options);
  const fitting = { stopWords: options.stopWords, dictionary: options.dictionary, ...runOf(options) };
  if (encoder === "tfidf") return (await import("./tfidf.ts")).fitTfidf(contents, fitting);
  if (encoder === "lsa") return (await import("./lsa.ts")).fitLsa(contents, fitting);
  return { encoder, vectors: await encoder.encode(contents, runOf(options)) };
}
