import { allToEnd } from "../compute/parallel.ts";
import { type Executor, withRowIds } from "../compute/stream.ts";
import { labelSizes, sum } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import { lazy } from "../core/lazy.ts";
import { checkMatrix, type Matrix } from "../core/matrix.ts";
import { checkpoint } from "../core/run.ts";
import { loadIfFixed } from "../encoders/choice.ts";
import { analyzeCorpus } from "../text/corpus/corpus.ts";
import { type Document, fullTexts, idOf } from "../text/document.ts";
import { gatherEvidence } from "./assign/evidence.ts";
import { followSeeds } from "./discover/seeds.ts";
import { runMethod } from "./methods/run.ts";
import { parseTopicOptions, type TopicOptions, type TopicSettings } from "./options.ts";
import { resultOf, type TopicResult } from "./result.ts";

/** Finds the topics of some documents, names them, and says which document has which. */
export async function fitTopics(
  documents: readonly Document[],
  options: TopicOptions = {},
  executor?: Executor,
): Promise<TopicResult> {
  const given = parseTopicOptions(options);
  const texts = fullTexts(documents);
  checkTexts(texts);
  if (given.vectors) checkVectors(given.vectors, texts.length);
  const settings = { ...given, encoder: given.encoder && (await loadIfFixed(given.encoder, texts, given)) };

  // With vectors from elsewhere the words only name the topics, so they are read while the vectors are clustered.
  const isAside = settings.vectors !== undefined || typeof settings.encoder === "object";
  const running = {
    ...settings,
    ...withRowIds({ executor }, (index) => idOf(documents[index], index)),
  };
  const reading = analyzeCorpus(texts, settings, isAside ? { ...settings, onProgress: undefined } : running);
  const evidence = lazy(() => gatherEvidence(texts, reading, running));
  const [corpus, found] = await allToEnd([reading, runMethod(texts, reading, evidence, running)]);

  const fit = { ...found, documents: [...documents], corpus, settings, evidence };
  explainMissingTopics(texts, found.labels, settings);
  await checkpoint(settings, "Naming", 0, 1);
  return resultOf(settings.seedWords ? await followSeeds(fit, settings.seedWords) : fit);
}

function checkTexts(texts: readonly string[]): void {
  if (texts.some((text) => text.trim())) return;
  throw new InputError(
    texts.length === 0
      ? "There are no documents. Pass at least one."
      : `All ${texts.length} documents are blank. Check that the right field is read as their text.`,
  );
}

function checkVectors(vectors: Matrix, documents: number): void {
  checkMatrix(vectors, "the vectors");
  if (vectors.rows === documents) return;
  throw new InputError(
    `Got ${vectors.rows} vectors for ${documents} documents. Pass one vector a document, blank ones included.`,
  );
}

function explainMissingTopics(texts: readonly string[], labels: Int32Array, settings: TopicSettings): void {
  const assigned = sum(labelSizes(labels));
  const missing = texts.filter((text, row) => labels[row] < 0 && text.trim()).length;
  if (missing <= assigned || settings.keepOutliers) return;
  const cause = settings.preset
    ? `The preset needs dense clusters of ${settings.minTopicSize ?? 10} or more; try without it.`
    : "The encoder knows none of their words, or they share none; try another encoder.";
  settings.onNote?.(`${missing} of ${assigned + missing} documents have no topic. ${cause}`);
}
