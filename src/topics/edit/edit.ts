import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { parseOptions, runOptions } from "../../core/options.ts";
import type { RunOptions } from "../../core/run.ts";
import type { Analysis, AnalysisState } from "../analysis.ts";
import { assemble, describeGrouping, modelTopic, type Naming } from "../assemble.ts";
import { profilesOf } from "../coding/teach.ts";
import type { ModelTopic, TopicModel } from "../model.ts";
import { llmOf, namerOptions } from "../name/namer/options.ts";
import { topicOptions } from "../options.ts";
import { analysisOf, isAnalysis, modelOf, type Topics } from "../source.ts";
import { mergesOf } from "../views/tree.ts";
import { correct, noteFollowers } from "./correct.ts";
import { logged, NO_EDITS, step } from "./log.ts";
import { merged, mergedModel } from "./merge.ts";
import { move } from "./move.ts";
import { renamed, topicNamed } from "./names.ts";
import { EDITS, type Edit } from "./options.ts";
import { type Draft, regroup } from "./regroup.ts";
import { raiseCount, split } from "./split.ts";

const editOptions = z.strictObject({ label: topicOptions.shape.label, ...namerOptions.shape, ...runOptions });

export type EditOptions = z.input<typeof editOptions>;

type EditOf<Type extends Edit["type"]> = Extract<Edit, { type: Type }>;
type Edited<Source> = Source extends Analysis ? Analysis : TopicModel;

/**
 * A new analysis with one edit made and logged. A model on its own takes the edits that need no documents: renaming,
 * merging, lowering the count, undoing and redoing.
 */
export async function editTopics<Source extends Topics>(
  source: Source,
  edit: Edit,
  options: EditOptions = {},
): Promise<Edited<Source>> {
  const run = parseOptions(editOptions, options);
  if (!Object.hasOwn(EDITS, edit?.type))
    throw new InputError("topics.unknownEdit", { known: Object.keys(EDITS) });
  const checked = parseOptions(EDITS[edit.type], edit);
  if (!llmOf(run) && !run.namer && checked.type === "name") throw new InputError("namer.needed");
  if (checked.type === "rename") return rename(source, checked);
  const edited = isAnalysis(source)
    ? editAnalysis(analysisOf(source), checked, run)
    : editModel(modelOf(source), checked, run);
  return (await edited) as Edited<Source>;
}

const stateOf = ({ topics, model: { owners }, assignments, methodTerms }: Analysis): AnalysisState => ({
  topics,
  owners,
  assignments,
  methodTerms,
});

async function editAnalysis(
  analysis: Analysis,
  edit: Exclude<Edit, { type: "rename" }>,
  run: Naming,
): Promise<Analysis> {
  if (edit.type === "undo" || edit.type === "redo") {
    const { state, edits } = step(analysis.edits, edit.type, stateOf(analysis));
    const profiles = await profilesOf(analysis, state, run);
    return assemble(analysis, state, { profiles, keysUsed: analysis.model.keysUsed, edits });
  }
  const grouping = await regroup(analysis, await draftOf(analysis, edit, run), run);
  const { state, keysUsed } = await describeGrouping(analysis, grouping, {
    ...run,
    namesAll: edit.type === "name",
  });
  if (edit.type === "correct") noteFollowers(analysis, state, run);
  const edits = logged(analysis.edits, edit, stateOf(analysis));
  return assemble(analysis, state, { profiles: grouping.profiles, keysUsed, edits });
}

async function draftOf(
  analysis: Analysis,
  edit: Exclude<Edit, { type: "rename" | "undo" | "redo" }>,
  run: RunOptions,
): Promise<Draft> {
  const { topics, model, assignments } = analysis;
  if (edit.type === "name") return { topics, owners: model.owners, assignments };
  if (edit.type === "move") return move(analysis, [edit]);
  if (edit.type === "correct") return correct(analysis, edit.corrections);
  if (edit.type === "split") return split(analysis, topicNamed(topics, edit.topic), edit.into ?? 2, run);
  if (edit.type === "count" && edit.topics > topics.length) return raiseCount(analysis, edit.topics, run);
  const joined = merged(topics, await groupsToJoin(analysis, edit), edit.type, run);
  const placeOf = (topic: number) => joined.places[topic] ?? -1;
  return {
    topics: joined.topics,
    owners: model.owners.map(placeOf),
    assignments: { ...assignments, topics: assignments.topics.map(placeOf) },
  };
}

async function editModel(
  model: TopicModel,
  edit: Exclude<Edit, { type: "rename" }>,
  run: Naming,
): Promise<TopicModel> {
  const { topics, owners, edits: log = NO_EDITS } = model;
  if (edit.type === "undo" || edit.type === "redo") {
    const { state, edits } = step(log, edit.type, { topics, owners });
    return { ...model, ...state, edits };
  }
  if (run.llm || run.namer) throw new InputError("topics.needsDocuments");
  if (edit.type !== "merge" && (edit.type !== "count" || edit.topics > topics.length))
    throw new InputError("topics.needsDocuments");
  const joined = merged(topics, await groupsToJoin(model, edit), edit.type, run);
  return { ...model, ...mergedModel(model, joined), edits: logged(log, edit, { topics, owners }) };
}

async function groupsToJoin(source: Topics, edit: EditOf<"merge" | "count">): Promise<number[][]> {
  const { topics } = source;
  if (edit.type === "merge") return edit.groups.map((group) => group.map((name) => topicNamed(topics, name)));
  const merges = await mergesOf(source);
  return merges.slice(0, topics.length - edit.topics).map(({ into, from }) => [into, from]);
}

/** Labels stand only in the topics, so nothing is worked out again. */
function rename<Source extends Topics>(source: Source, edit: EditOf<"rename">): Edited<Source> {
  if (isAnalysis(source)) {
    const analysis = analysisOf(source);
    const topics = renamed(analysis.topics, edit.labels);
    const model = { ...analysis.model, topics: topics.map(modelTopic) };
    return {
      ...analysis,
      topics,
      model,
      edits: logged(analysis.edits, edit, stateOf(analysis)),
    } as Analysis as Edited<Source>;
  }
  const model = modelOf(source);
  const { topics, owners, edits = NO_EDITS } = model;
  const edited = {
    ...model,
    topics: renamed<ModelTopic>(topics, edit.labels),
    edits: logged(edits, edit, { topics, owners }),
  };
  return edited as TopicModel as Edited<Source>;
}

/** Other labels for some topics, by id. */
export function renameTopics<Source extends Topics>(
  source: Source,
  labels: Readonly<Record<number, string>>,
): Edited<Source> {
  const given = Object.entries(labels ?? {}).map(([id, label]) => ({ topic: Number(id), label }));
  return rename(source, parseOptions(EDITS.rename, { type: "rename", labels: given }));
}

/** The topics of each group as one. */
export async function mergeTopics<Source extends Topics>(
  source: Source,
  groups: readonly (readonly number[])[],
) {
  if (!Array.isArray(groups) || !groups.every(Array.isArray)) throw new InputError("topics.notGroups");
  return editTopics(source, { type: "merge", groups });
}

/** Fewer topics, merged up the tree. */
export async function reduceTopics<Source extends Topics>(source: Source, count: number) {
  const { length } = modelOf(source).topics;
  if (!Number.isInteger(count) || count < 1 || count > length)
    throw new InputError("topics.cannotReduce", { topics: length, count: String(count) });
  return editTopics(source, { type: "count", topics: count });
}
