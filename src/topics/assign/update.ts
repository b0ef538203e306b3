import { columnProducts } from "../../compute/products.ts";
import { type Executor, withRowIds } from "../../compute/stream.ts";
import { groupsOf, range } from "../../core/arrays.ts";
import { zeros } from "../../core/matrix.ts";
import { parseOptions } from "../../core/options.ts";
import type { RunOptions } from "../../core/run.ts";
import { isSparse, sumsByLabel } from "../../core/vectors.ts";
import { analyzeCorpus, pickTexts } from "../../text/corpus/corpus.ts";
import { type Document, idOf } from "../../text/document.ts";
import type { Analysis, TopicAssignment } from "../analysis.ts";
import { documentsOf } from "../assemble.ts";
import { evidenceFor, layoutOf, textsOf } from "../derived.ts";
import { mergeTopics } from "../edit/edit.ts";
import { fitTopics } from "../fit.ts";
import { keyOf, type ModelTopic, type TopicModel } from "../model.ts";
import { passagesIn } from "../passages.ts";
import type { Topics } from "../source.ts";
import { type AssignOptions, assignOptions, judge, readyModel, verdictAt } from "./assign.ts";
import type { Evidence } from "./evidence.ts";
import { digestOf, finderIn, remember } from "./memory.ts";
import { growProfiles, type Verdicts } from "./scorer.ts";
import { evidenceIn, growSpace } from "./space.ts";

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
  const old = await readyModel(source, run);
  const passages = old.unit && (await passagesIn(documents, [], old.textOptions, { ...run, executor }));
  const all = textsOf({ inputs: documents, passages });
  const documentOf = (row: number) => passages?.[row].document ?? row;
  // What the model has seen adds nothing, so giving it the same file twice changes nothing.
  const findOld = finderIn(old.memory, "all");
  const unseen = range(all.length).filter((row) => all[row].trim() && findOld(all[row]) === undefined);
  const texts = unseen.map((row) => all[row]);
  const named = withRowIds({ ...run, executor }, (at) =>
    idOf(documents[documentOf(unseen[at])], documentOf(unseen[at])),
  );
  const evidence = await evidenceFor(old, texts, named);
  const before = await judge(old, texts, evidence, run);

  const themes = await newThemes(old, texts, evidence, before, run);
  const groups = before.profiles.slice();
  for (const [at, { members }] of themes.entries())
    for (const row of members) groups[row] = old.owners.length + at;
  const added = themes.map(({ topic: { label, words } }, at) => {
    return { id: old.topics.length + at, key: keyOf(old.keysUsed + at), size: 0, label, words };
  });
  const model = await learn(old, added, { texts, evidence, groups, documents: unseen.map(documentOf) }, run);

  const find = finderIn(model.memory, "all");
  const verdicts = all.map((text) => verdictAt(model, model.memory, find(text) ?? -1));
  return {
    model,
    newTopics: added.map(({ id }) => id),
    documents: documentsOf(
      { inputs: documents, passages },
      {
        topics: verdicts.map(({ topic }) => topic),
        confidences: verdicts.map(({ confidence }) => confidence),
      },
    ),
  };
}

interface Lesson {
  readonly texts: readonly string[];
  readonly evidence: Evidence;
  /** The profile that is to learn from each text. The added topics' follow the old ones. */
  readonly groups: Int32Array;
  /** The document that each text is, or is a passage of. */
  readonly documents: readonly number[];
}

/** A text that finds no topic is not learnt from, so that it can be offered again with others like it. */
async function learn(
  old: TopicModel,
  added: ModelTopic[],
  lesson: Lesson,
  run: RunOptions,
): Promise<TopicModel> {
  const { texts, groups } = lesson;
  const corpus = await analyzeCorpus(texts, old.textOptions, { ...run, onNote: undefined });
  const space = growSpace(
    old.space,
    pickTexts(
      corpus,
      range(texts.length).filter((row) => groups[row] >= 0),
    ),
  );
  const evidence = old.encoder ? lesson.evidence : await evidenceIn(space, corpus, run);
  const owners = [...old.owners, ...added.map(({ id }) => id)];
  const grown = {
    ...old,
    space,
    owners,
    profiles: growProfiles(old.profiles, evidence, groups, owners.length),
  };

  const { profiles, confidences } = await judge(grown, texts, evidence, run);
  const placed = range(texts.length).filter((row) => profiles[row] >= 0);
  const sizes = groupsOf(profiles.map((profile) => owners[profile] ?? -1)).map(
    (rows) => new Set(rows.map((row) => lesson.documents[row])).size,
  );
  return {
    ...grown,
    topics: [...old.topics, ...added].map((topic) => ({
      ...topic,
      size: topic.size + (sizes[topic.id] ?? 0),
    })),
    keysUsed: old.keysUsed + added.length,
    memory: remember(old.memory, {
      digests: placed.map((row) => digestOf(old.memory, texts[row])),
      profiles: placed.map((row) => profiles[row]),
      confidences: placed.map((row) => confidences[row]),
      pinned: placed.map(() => 0),
    }),
    edits: undefined,
  };
}

/** Those of the new texts' own topics that have enough strangers to the model. */
async function newThemes(
  old: TopicModel,
  texts: readonly string[],
  { vectors }: Evidence,
  { profiles }: Verdicts,
  run: RunOptions,
) {
  if (profiles.filter((profile) => profile < 0).length < NEW_TOPIC.size * NEW_TOPIC.strangers) return [];
  const given = old.encoder && !isSparse(vectors) ? vectors : undefined;
  const fitted = await fitTopics(texts, { ...old.textOptions, ...run, onNote: undefined, vectors: given });
  const twins = await twinsIn(fitted);
  const fresh = twins.length > 0 ? await mergeTopics(fitted, twins) : fitted;
  return groupsOf(fresh.assignments.topics)
    .map((members, id) => ({ topic: fresh.topics[id], members }))
    .filter(({ members }) => {
      const strangers = members.filter((row) => profiles[row] < 0).length;
      const distinct = new Set(members.map((row) => texts[row])).size;
      return distinct >= NEW_TOPIC.size && strangers >= NEW_TOPIC.strangers * members.length;
    });
}

/** New documents on one subject are split into several topics when fitted alone. These pairs belong together. */
async function twinsIn(analysis: Analysis): Promise<number[][]> {
  const { vectors } = await layoutOf(analysis);
  const count = analysis.topics.length;
  if (count === 0) return [];
  const sums = sumsByLabel(vectors, analysis.assignments.topics, zeros(vectors.cols, count));
  const { data } = await columnProducts(sums, sums);
  const cosine = (a: number, b: number) =>
    data[a * count + b] / Math.sqrt(data[a * count + a] * data[b * count + b]);
  return range(count).flatMap((a) => range(a).flatMap((b) => (cosine(a, b) >= SAME_SUBJECT ? [[a, b]] : [])));
}
