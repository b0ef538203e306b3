import { type Executor, withRowIds } from "../../compute/stream.ts";
import { groupsOf, labelSizes, range } from "../../core/arrays.ts";
import { parseOptions } from "../../core/options.ts";
import type { RunOptions } from "../../core/run.ts";
import type { Vectors } from "../../core/vectors.ts";
import { analyzeCorpus, type Corpus, pickTexts } from "../../text/corpus/corpus.ts";
import { type Document, idOf } from "../../text/document.ts";
import type { TopicAssignment } from "../analysis.ts";
import { documentsOf } from "../assemble.ts";
import { encodedBy, textsOf } from "../derived.ts";
import { groupCopies } from "../discover/copies.ts";
import { fewestInTheme, newThemes, strangersAmong } from "../discover/themes.ts";
import { keyOf, type ModelTopic, type TopicModel } from "../model.ts";
import { describeTopics } from "../name/describe.ts";
import { passagesIn } from "../passages.ts";
import type { Topics } from "../source.ts";
import { type AssignOptions, assignOptions, judge, readyModel, verdictAt } from "./assign.ts";
import { pickEvidence } from "./evidence.ts";
import { digestOf, finderIn, remember } from "./memory.ts";
import { growProfiles, score } from "./scorer.ts";
import { evidenceIn, growSpace } from "./space.ts";

export interface Update {
  /** The old topics under their old ids, then the new ones. */
  readonly model: TopicModel;
  readonly newTopics: number[];
  readonly documents: TopicAssignment[];
}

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
  const corpus = await analyzeCorpus(texts, old.textOptions, named);
  const encoded = await encodedBy(old, texts, named);
  const { groups, added } = await placeTexts(old, corpus, encoded, run);
  const model = await learn(old, added, { corpus, encoded, groups, documents: unseen.map(documentOf) }, run);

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
  readonly corpus: Corpus;
  /** Their vectors from the model's encoder, if it has one. */
  readonly encoded?: Vectors;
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
  const { corpus, groups } = lesson;
  const { texts } = corpus;
  const space = growSpace(
    old.space,
    pickTexts(
      corpus,
      range(texts.length).filter((row) => groups[row] >= 0),
    ),
  );
  const evidence = await evidenceIn(space, corpus, run, lesson.encoded);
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

/** Says which profile is to learn from each text, and describes the topics of the themes that the model lacked. */
async function placeTexts(old: TopicModel, corpus: Corpus, encoded: Vectors | undefined, run: RunOptions) {
  const { texts } = corpus;
  const evidence = await evidenceIn(growSpace(old.space, corpus), corpus, run, encoded);
  const known = growProfiles(
    old.profiles,
    evidence,
    new Int32Array(texts.length).fill(-1),
    old.owners.length,
  );
  const { profiles, closeness } = await score({ ...old, profiles: known }, evidence, run);

  const { firsts, groups: copies } = groupCopies(texts, evidence, run.seed);
  const lost = firsts.filter((row) => profiles[row] < 0).length;
  const batch = {
    evidence: pickEvidence(evidence, firsts),
    homes: new Int32Array(firsts.length).fill(-1),
    strangers: strangersAmong(
      firsts.map((row) => closeness[row]),
      lost,
    ),
    fewest: fewestInTheme(firsts.length),
    caution: 1.2,
  };
  const found = await newThemes(known, batch, run);
  const themes = copies.map((copy) => found[copy] ?? -1);

  const count = labelSizes(themes).length;
  const settings = { ...old.textOptions, words: Math.max(...old.topics.map(({ words }) => words.length), 1) };
  const descriptions = count > 0 ? describeTopics({ corpus, labels: themes, count, settings }, []) : [];
  const before = await judge({ ...old, profiles: known }, texts, evidence, run);
  return {
    groups: themes.map((theme, row) => (theme < 0 ? before.profiles[row] : old.owners.length + theme)),
    added: descriptions.map(({ label, words }, at) => {
      return { id: old.topics.length + at, key: keyOf(old.keysUsed + at), size: 0, label, words };
    }),
  };
}
