import type { BatchOptions } from "../compute/stream.ts";
import { InputError } from "../core/errors.ts";
import { lazy } from "../core/lazy.ts";
import { checkMatrix, type Matrix, zeros } from "../core/matrix.ts";
import { runOf } from "../core/run.ts";
import { isSparse, unitRows } from "../core/vectors.ts";
import { encodeAll } from "../encoders/batches.ts";
import { loadIfFixed } from "../encoders/choice.ts";
import { isFittedAnew } from "../encoders/encoder.ts";
import { contentOf } from "../text/asides/asides.ts";
import { learnCorpus, withBoilerplateOf } from "../text/corpus/learn.ts";
import { handleOf } from "./assign/encoder-handle.ts";
import type { Evidence } from "./assign/evidence.ts";
import { fitSpace, type Space } from "./assign/space.ts";
import type { Code } from "./coding/codebook.ts";
import { type Basis, derivedOf, layoutOf, textsOf } from "./derived.ts";
import type { TopicSettings } from "./options.ts";
import type { Units } from "./units.ts";
import { namesIn } from "./views/column-list.ts";
import { numbersOf } from "./views/measures.ts";

/**
 * Starts to turn documents into words and vectors. Each part is waited for only when it is needed, so that given
 * vectors are clustered while the words are still being read.
 */
export async function prepare(
  units: Units,
  settings: TopicSettings & BatchOptions,
  codebook?: readonly Code[],
) {
  const { method, preset, words, seed, measure, where } = settings;
  const given = textsOf(units);
  for (const name of namesIn(measure)) numbersOf(units, name);
  if (settings.vectors) checkVectors(settings.vectors, given.length);
  const known = withBoilerplateOf(
    units.passages ? textsOf({ ...units, passages: undefined }) : given,
    settings,
  );
  // Vectors that do not come from the words must stand for the content alone too.
  const isAside = Boolean(settings.vectors) || !isFittedAnew(settings.encoder ?? "lsa");
  const texts = isAside ? given.map((text) => contentOf(text, known)) : given;
  const choice = await loadIfFixed(settings.encoder ?? "lsa", texts, settings);
  const encoder = typeof choice === "object" ? choice : undefined;
  const learning = learnCorpus(given, known, {
    ...(isAside ? { ...runOf(settings), onProgress: undefined } : settings),
    // The notes count documents, and were given as those were cut.
    onNote: units.passages ? undefined : settings.onNote,
  });
  const reading = learning.then(({ corpus }) => corpus);

  const vectors = lazy(async () => {
    const run = { ...runOf(settings), executor: settings.executor };
    const found = encoder ? await encodeAll(texts, encoder, run) : settings.vectors;
    return found && unitRows(found, undefined, zeros);
  });
  const basis = lazy(async (): Promise<Basis> => {
    const { corpus, textOptions } = await learning;
    const encoded = await vectors();
    const dense = encoder && encoded && !isSparse(encoded) ? encoded : undefined;
    const design = {
      kind: kindOf(settings, Boolean(dense)),
      functionWords: codebook?.some(({ name }) => name),
    };
    const { space, evidence } = await fitSpace(corpus, design, settings, dense);
    Object.assign(derivedOf(units), { corpus, evidence: encoder && !space.blend ? undefined : evidence });
    const model = { textOptions, space, encoder: encoder && handleOf(encoder), codebook };
    return { ...units, vectors: encoded, model, settings: { method, preset, words, seed, measure, where } };
  });
  const layout = async (): Promise<Evidence> =>
    settings.vectors ? { vectors: (await vectors()) ?? settings.vectors } : layoutOf(await basis(), settings);
  return { texts, reading, basis, layout };
}

/**
 * The default is the blend, which an encoder joins. The methods and the preset that come from papers keep to the
 * encoder alone, as their papers do.
 */
function kindOf({ encoder, vectors, method, preset }: TopicSettings, isEncoded: boolean): Space["kind"] {
  if (vectors || method === "lda" || method === "nmf") return "words";
  if (isFittedAnew(encoder)) return encoder;
  return !encoder || (isEncoded && method === "clusters" && !preset) ? "blend" : "words";
}

function checkVectors(vectors: Matrix, documents: number): void {
  checkMatrix(vectors);
  if (vectors.rows !== documents)
    throw new InputError("topics.vectorCount", { vectors: vectors.rows, documents });
}
