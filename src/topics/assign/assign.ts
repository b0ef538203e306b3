import { z } from "zod";
import type { BatchOptions } from "../../compute/stream.ts";
import { argmax, groupsOf, sum } from "../../core/arrays.ts";
import { InputError } from "../../core/errors.ts";
import { rowOf } from "../../core/matrix.ts";
import { checkTexts, parseOptions, runOptions } from "../../core/options.ts";
import type { RunOptions } from "../../core/run.ts";
import { encodeAll, paceOf } from "../../encoders/batches.ts";
import type { EncodeOptions } from "../../encoders/encoder.ts";
import { type Documents, mapDocuments } from "../../text/corpus/batches.ts";
import { analyzeCorpus } from "../../text/corpus/corpus.ts";
import { type Document, fullTexts, idOf, type Parts } from "../../text/document.ts";
import { sentences } from "../../text/sentences/sentences.ts";
import { confidenceIn } from "../discover/refine.ts";
import { digestOf, type Knowledge, knowledgeOf, type Topics, type Verdict } from "../model.ts";
import { roundedConfidence, type TopicAssignment } from "../result.ts";
import { cosinesOf, type Fits } from "./space.ts";

export const assignOptions = z.strictObject(runOptions);

export type AssignOptions = z.input<typeof assignOptions>;

/** A document's mix is judged on passages of at least this many characters. */
const PASSAGE_LENGTH = 100;

export async function fitsOf(
  { space, words, options }: Knowledge,
  texts: readonly string[],
  run: EncodeOptions & BatchOptions,
): Promise<Fits> {
  if (!space) return words.fitsOf(await analyzeCorpus(texts, options, run), run);
  const vectors = await encodeAll(texts, space.encoder, run);
  const affinities = await cosinesOf(space, vectors, run);
  const cosineOf = (row: number, topic: number) => rowOf(affinities, row)[topic];
  return {
    affinities,
    vectors,
    cosineOf,
    isNear: (row, topic) => cosineOf(row, topic) > Math.max(0, space.floor),
  };
}

/** Each text's best topic, if it fits any. A text that the model learnt from gets what it got then. */
export function verdictsOn(
  { seen }: Knowledge,
  texts: readonly string[],
  { affinities, isNear }: Fits,
): Verdict[] {
  return texts.map((text, row) => {
    const own = rowOf(affinities, row);
    const topic = argmax(own);
    const fits = text.trim() !== "" && isNear(row, topic);
    return (
      seen.get(digestOf(text)) ??
      (fits
        ? { topic, confidence: roundedConfidence(confidenceIn(own, topic)) }
        : { topic: -1, confidence: 0 })
    );
  });
}

/** Gives documents the topics of a model or a result, or -1 to one that fits none. */
export async function assignTopics(
  source: Topics,
  documents: readonly Document[],
  options: AssignOptions = {},
): Promise<TopicAssignment[]> {
  if (!Array.isArray(documents)) throw new InputError("Pass the documents as an array.");
  const assignments: TopicAssignment[] = [];
  for await (const [document, verdict] of assignEach(source, documents, parseOptions(assignOptions, options)))
    assignments.push({ id: idOf(document, assignments.length), ...verdict });
  return assignments;
}

/** The same for a stream of documents, in flat memory. */
export async function* assignEach<D extends Document>(
  source: Topics,
  documents: Documents<D>,
  run: BatchOptions,
): AsyncGenerator<[D, Verdict]> {
  const model = await knowledgeOf(source);
  const kernel = { module: import.meta.url, run: assignTexts, isResident: true };
  const taskFor = (parts: Parts[]) => ({ model, texts: fullTexts(parts) });
  yield* mapDocuments(documents, kernel, taskFor, run, paceOf(model.space?.encoder));
}

export async function assignTexts(
  { model, texts }: { model: Knowledge; texts: string[] },
  run: RunOptions = {},
) {
  return verdictsOn(model, texts, await fitsOf(model, texts, run));
}

/** The topics whose centres have a positive cosine to a query, best first. */
export async function findTopics(
  source: Topics,
  query: string,
  options: AssignOptions = {},
): Promise<{ topic: number; label: string; score: number }[]> {
  checkTexts([query]);
  const model = await knowledgeOf(source);
  const { cosineOf } = await fitsOf(model, [query], {
    ...parseOptions(assignOptions, options),
    role: "query",
  });
  return model.topics
    .map(({ id, label }) => ({ topic: id, label, score: roundedConfidence(cosineOf(0, id)) }))
    .filter(({ score }) => score > 0 && query.trim())
    .sort((a, b) => b.score - a.score);
}

/** The share of a document that is about each topic, largest first. Passages that fit no topic count for none. */
export async function topicMix(
  source: Topics,
  document: Document,
  options: AssignOptions = {},
): Promise<{ topic: number; share: number }[]> {
  const [model, [text]] = [await knowledgeOf(source), fullTexts([document])];
  const passages: string[] = [];
  for (const sentence of sentences(text)) {
    const last = passages.length - 1;
    if (last >= 0 && passages[last].length < PASSAGE_LENGTH) passages[last] += ` ${sentence.text}`;
    else passages.push(sentence.text);
  }
  const verdicts = verdictsOn(
    model,
    passages,
    await fitsOf(model, passages, parseOptions(assignOptions, options)),
  );
  const total = sum(passages.map((passage) => passage.length));
  return groupsOf(verdicts.map(({ topic }) => topic))
    .map((members, topic) => ({
      topic,
      share: roundedConfidence(sum(members.map((at) => passages[at].length)) / total),
    }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
}
