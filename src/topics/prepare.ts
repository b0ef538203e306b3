import type { BatchOptions } from "../compute/stream.ts";
import { InputError } from "../core/errors.ts";
import { lazy } from "../core/lazy.ts";
import { checkMatrix, type Matrix, zeros } from "../core/matrix.ts";
import { runOf } from "../core/run.ts";
import { unitRows } from "../core/vectors.ts";
import { encodeAll } from "../encoders/batches.ts";
import { loadIfFixed } from "../encoders/choice.ts";
import { analyzeCorpus } from "../text/corpus/corpus.ts";
import { handleOf } from "./assign/encoder-handle.ts";
import { fitSpace } from "./assign/space.ts";
import { type Basis, derivedOf, layoutOf, textsOf } from "./derived.ts";
import type { TopicSettings } from "./options.ts";
import type { Units } from "./units.ts";
import { namesIn } from "./views/column-list.ts";
import { numbersOf } from "./views/measures.ts";

/**
 * Starts to turn documents into words and vectors. Each part is waited for only when it is needed, so that given
 * vectors are clustered while the words are still being read.
 */
export async function prepare(units: Units, settings: TopicSettings & BatchOptions) {
  const { method, preset, words, seed, measure, stopWords, dictionary } = settings;
  const textOptions = { stopWords, dictionary };
  const texts = textsOf(units);
  for (const name of namesIn(measure)) numbersOf(units, name);
  if (settings.vectors) checkVectors(settings.vectors, texts.length);
  const choice = await loadIfFixed(settings.encoder ?? "lsa", texts, settings);
  const encoder = typeof choice === "object" ? choice : undefined;
  const isAside = Boolean(settings.vectors ?? encoder);
  const reading = analyzeCorpus(
    texts,
    textOptions,
    isAside ? { ...runOf(settings), onProgress: undefined } : settings,
  );

  const vectors = lazy(async () => {
    const run = { ...runOf(settings), executor: settings.executor };
    const found = encoder ? await encodeAll(texts, encoder, run) : settings.vectors;
    return found && unitRows(found, undefined, zeros);
  });
  const basis = lazy(async (): Promise<Basis> => {
    const corpus = await reading;
    const needsNoAxes = isAside || method === "lda" || method === "nmf";
    const { space, evidence } = await fitSpace(
      corpus,
      needsNoAxes ? "words" : choice === "tfidf" ? choice : "lsa",
      settings,
    );
    Object.assign(derivedOf(units), { corpus, evidence: encoder ? undefined : evidence });
    const model = { textOptions, space, encoder: encoder && handleOf(encoder) };
    return { ...units, vectors: await vectors(), model, settings: { method, preset, words, seed, measure } };
  });
  const layout = async () => {
    const given = await vectors();
    return given ? { vectors: given } : layoutOf(await basis(), settings);
  };
  return { texts, reading, basis, layout };
}

function checkVectors(vectors: Matrix, documents: number): void {
  checkMatrix(vectors, "the vectors");
  if (vectors.rows !== documents)
    throw new InputError("topics.vectorCount", { vectors: vectors.rows, documents });
}
