import { columnProducts } from "../../compute/products.ts";
import { type Executor, withRowIds } from "../../compute/stream.ts";
import { groupsOf, labelSizes, range } from "../../core/arrays.ts";
import { zeros } from "../../core/matrix.ts";
import { parseOptions } from "../../core/options.ts";
import { isSparse, sumsByLabel, unitRows } from "../../core/vectors.ts";
import { analyzeCorpus } from "../../text/corpus/corpus.ts";
import { type Document, fullTexts, idOf } from "../../text/document.ts";
import { mergeTopics } from "../edit/edit.ts";
import { fitTopics } from "../fit.ts";
import {
  digestOf,
  type Knowledge,
  knowledgeOf,
  type ModelTopic,
  type TopicModel,
  type Topics,
  type Verdict,
} from "../model.ts";
import { fitOf, type TopicAssignment, type TopicResult } from "../result.ts";
import { type AssignOptions, assignOptions, fitsOf, verdictsOn } from "./assign.ts";
import { including } from "./space.ts";

export interface Update {
  /** The old topics under their old ids, then the new ones. */
  readonly model: TopicModel;
  readonly newTopics: number[];
  readonly documents: TopicAssignment[];
}

/** A group of new documents is a new topic if it has this many distinct ones, and this share of them fit no old topic. */
const NEW_TOPIC = { size: 5, strangers: 0.3 };
/** Topics whose centres have at least this cosine are one subject. */
const SAME_SUBJECT = 0.7;

/** Assigns documents, finds new topics among those that fit none, and returns a model that has learnt from them. */
export async function updateTopics(
  source: Topics,
  documents: readonly Document[],
  options: AssignOptions = {},
  executor?: Executor,
): Promise<Update> {
  const run = parseOptions(assignOptions, options);
  const [old, all] = [await knowledgeOf(source), fullTexts(documents)];
  // What the model has seen adds nothing, so giving it the same file twice changes nothing.
  const unseen = range(all.length).filter((row) => all[row].trim() && !old.seen.has(digestOf(all[row])));
  const texts = unseen.map((row) => all[row]);
  const named = withRowIds({ ...run, executor }, (at) => idOf(documents[unseen[at]], unseen[at]));
  const fits = await fitsOf(old, texts, named);
  const verdicts = verdictsOn(old, texts, fits);

  const topics = [...old.topics];
  if (verdicts.filter(({ topic }) => topic < 0).length >= NEW_TOPIC.size * NEW_TOPIC.strangers) {
    const vectors = fits.vectors && !isSparse(fits.vectors) ? fits.vectors : undefined;
    const fresh = await fitTopics(texts, { ...old.options, ...run, onNote: undefined, vectors });
    addNewTopics(await mergeTopics(fresh, await twinsIn(fresh)), texts, topics, verdicts);
  }

  const labels = Int32Array.from(verdicts, ({ topic }) => topic);
  // A text that found no topic is not learnt from, so that it can be offered again with others like it.
  const placed = range(texts.length).filter((row) => labels[row] >= 0);
  const added = labelSizes(labels);
  const model: Knowledge = {
    ...old,
    topics: topics.map((topic) => ({ ...topic, size: topic.size + (added[topic.id] ?? 0) })),
    words: old.words.including(
      await analyzeCorpus(
        placed.map((row) => texts[row]),
        old.options,
        run,
      ),
      labels.filter((label) => label >= 0),
      topics.length,
    ),
    space: old.space && fits.vectors && including(old.space, fits.vectors, labels, topics.length),
    seen: new Map([
      ...old.seen,
      ...placed.map((row): [string, Verdict] => [digestOf(texts[row]), verdicts[row]]),
    ]),
  };
  return {
    model,
    newTopics: topics.slice(old.topics.length).map(({ id }) => id),
    documents: all.map((text, index) => ({
      id: idOf(documents[index], index),
      topic: -1,
      confidence: 0,
      ...model.seen.get(digestOf(text)),
    })),
  };
}

/** Adds those of the new documents' own topics that have enough strangers to the model, and moves their documents. */
function addNewTopics(
  fresh: TopicResult,
  texts: readonly string[],
  topics: ModelTopic[],
  verdicts: Verdict[],
): void {
  for (const [id, members] of groupsOf(fresh.documents.map(({ topic }) => topic)).entries()) {
    const strangers = members.filter((row) => verdicts[row].topic < 0).length;
    const distinct = new Set(members.map((row) => texts[row])).size;
    if (distinct < NEW_TOPIC.size || strangers < NEW_TOPIC.strangers * members.length) continue;
    const { label, words } = fresh.topics[id];
    const topic = topics.push({ id: topics.length, size: 0, label, words }) - 1;
    for (const row of members) verdicts[row] = { topic, confidence: fresh.documents[row].confidence };
  }
}

/** New documents on one subject are split into several topics when fitted alone. These pairs belong together. */
async function twinsIn(result: TopicResult): Promise<number[][]> {
  const { labels, evidence } = fitOf(result);
  const { vectors } = await evidence();
  const count = result.topics.length;
  if (count === 0) return [];
  const sums = sumsByLabel(unitRows(vectors), labels, zeros(vectors.cols, count));
  const { data } = await columnProducts(sums, sums);
  const cosine = (a: number, b: number) =>
    data[a * count + b] / Math.sqrt(data[a * count + a] * data[b * count + b]);
  return range(count).flatMap((a) => range(a).flatMap((b) => (cosine(a, b) >= SAME_SUBJECT ? [[a, b]] : [])));
}
