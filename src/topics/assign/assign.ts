import { z } from "zod";
import type { Kernel } from "../../compute/kernel.ts";
import type { BatchOptions } from "../../compute/stream.ts";
import { groupsOf, sum } from "../../core/arrays.ts";
import { InputError } from "../../core/errors.ts";
import { checkTexts, parseOptions, runOptions } from "../../core/options.ts";
import type { RunOptions } from "../../core/run.ts";
import { paceOf } from "../../encoders/batches.ts";
import { isNonAnswer } from "../../text/asides/asides.ts";
import { type Documents, mapDocuments } from "../../text/corpus/batches.ts";
import { type Document, fullTexts, idOf, type Parts } from "../../text/document.ts";
import { sentences } from "../../text/sentences/sentences.ts";
import { roundedConfidence, type TopicAssignment, type Verdict } from "../analysis.ts";
import { scoreHonouringWords } from "../coding/listed-words.ts";
import { evidenceFor, textsOf } from "../derived.ts";
import type { TopicModel } from "../model.ts";
import { cutPassages, listPassages } from "../passages.ts";
import { modelOf, type Topics } from "../source.ts";
import { encoderOf, handleOf } from "./encoder-handle.ts";
import type { Evidence } from "./evidence.ts";
import { finderIn } from "./memory.ts";
import { withMentions } from "./mentions.ts";
import { cosinesTo, type Verdicts } from "./scorer.ts";

export const assignOptions = z.strictObject(runOptions);

export type AssignOptions = z.input<typeof assignOptions>;

/** A document's mix is judged on passages of at least this many characters. */
const PASSAGE_LENGTH = 100;

/** The model of a source, with its encoder loaded. */
export async function readyModel(source: Topics, run: RunOptions): Promise<TopicModel> {
  const model = modelOf(source);
  if (model.topics.length === 0) throw new InputError("topics.noTopics");
  const { encoder } = model;
  return !encoder || encoder.loaded ? model : { ...model, encoder: handleOf(await encoderOf(encoder, run)) };
}

/** The scorer's verdicts, but for texts that are blank, non-answers or pinned. */
export async function judge(
  model: TopicModel,
  texts: readonly string[],
  evidence: Evidence,
  run: RunOptions,
): Promise<Verdicts> {
  const { memory } = model;
  const { profiles, confidences } = await scoreHonouringWords(model, texts, evidence, run);
  const pinOf = finderIn(memory, "pinned");
  for (const [row, text] of texts.entries()) {
    const pin = pinOf(text);
    if (pin !== undefined && text.trim())
      [profiles[row], confidences[row]] = [memory.profiles[pin], memory.confidences[pin]];
    else if (!text.trim() || isNonAnswer(text, model.textOptions)) profiles[row] = -1;
  }
  return { profiles, confidences };
}

export function verdictAt({ owners }: TopicModel, { profiles, confidences }: Verdicts, row: number): Verdict {
  const topic = owners[profiles[row]] ?? -1;
  return { topic, confidence: topic < 0 ? 0 : roundedConfidence(confidences[row]) };
}

export async function assignTexts(
  { model, texts }: { model: TopicModel; texts: string[] },
  run: RunOptions = {},
) {
  const verdicts = await judge(model, texts, await evidenceFor(model, texts, run), run);
  return texts.map((_, row) => verdictAt(model, verdicts, row));
}

export async function assignPassages(
  { model, parts }: { model: TopicModel; parts: Parts[] },
  run: RunOptions = {},
) {
  const passages = listPassages(cutPassages({ parts, options: model.textOptions }));
  const verdicts = await assignTexts({ model, texts: textsOf({ inputs: parts, passages }) }, run);
  return withMentions(parts.length, passages, (row) => verdicts[row]);
}

/** Gives documents the topics of a model or an analysis, or -1 to one that fits none. */
export async function assignTopics(
  source: Topics,
  documents: readonly Document[],
  options: AssignOptions = {},
): Promise<TopicAssignment[]> {
  if (!Array.isArray(documents)) throw new InputError("topics.notArray");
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
  const model = await readyModel(source, run);
  const assignWith = <Task>(kernel: Kernel<Task, Verdict[]>["run"], taskFor: (parts: Parts[]) => Task) =>
    mapDocuments(
      documents,
      { module: import.meta.url, run: kernel, isResident: true },
      taskFor,
      run,
      paceOf(model.encoder?.loaded),
    );
  yield* model.unit
    ? assignWith(assignPassages, (parts) => ({ model, parts }))
    : assignWith(assignTexts, (parts) => ({ model, texts: fullTexts(parts) }));
}

/** The topics that have a positive cosine to a query, best first. */
export async function findTopics(
  source: Topics,
  query: string,
  options: AssignOptions = {},
): Promise<{ topic: number; label: string; score: number }[]> {
  checkTexts([query]);
  const run = parseOptions(assignOptions, options);
  const model = await readyModel(source, run);
  const cosines = cosinesTo(model.profiles, await evidenceFor(model, [query], { ...run, role: "query" }), 0);
  const best = (topic: number) =>
    Math.max(...cosines.filter((_, profile) => model.owners[profile] === topic));
  return model.topics
    .map(({ id, label }) => ({ topic: id, label, score: roundedConfidence(best(id)) }))
    .filter(({ score }) => score > 0 && query.trim())
    .sort((a, b) => b.score - a.score);
}

/** The share of a document that is about each topic, largest first. Passages that fit no topic count for none. */
export async function topicMix(
  source: Topics,
  document: Document,
  options: AssignOptions = {},
): Promise<{ topic: number; share: number }[]> {
  const run = parseOptions(assignOptions, options);
  const [model, [text]] = [await readyModel(source, run), fullTexts([document])];
  const passages: string[] = [];
  for (const sentence of sentences(text)) {
    const last = passages.length - 1;
    if (last >= 0 && passages[last].length < PASSAGE_LENGTH) passages[last] += ` ${sentence.text}`;
    else passages.push(sentence.text);
  }
  const verdicts = await assignTexts({ model, texts: passages }, run);
  const total = sum(passages.map((passage) => passage.length));
  return groupsOf(verdicts.map(({ topic }) => topic))
    .map((members, topic) => ({
      topic,
      share: roundedConfidence(sum(members.map((at) => passages[at].length)) / total),
    }))
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
}
