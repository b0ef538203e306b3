import { allToEnd } from "../compute/parallel.ts";
import { type Executor, withRowIds } from "../compute/stream.ts";
import { labelSizes, range, sum } from "../core/arrays.ts";
import { checkpoint, notify } from "../core/run.ts";
import { type Document, idOf } from "../text/document.ts";
import { type Analysis, BY } from "./analysis.ts";
import { assemble, describeGrouping, type Grouping } from "./assemble.ts";
import { reconcile } from "./assign/reconcile.ts";
import { learnProfiles } from "./assign/scorer.ts";
import { type Basis, evidenceOf } from "./derived.ts";
import { followSeeds } from "./discover/seeds.ts";
import { NO_EDITS } from "./edit/log.ts";
import type { Found } from "./methods/found.ts";
import { runMethod } from "./methods/run.ts";
import { parseTopicOptions, type TopicOptions, type TopicSettings } from "./options.ts";
import { prepare } from "./prepare.ts";
import { unitsOf } from "./units.ts";

/** Finds the topics of some documents, names them, and says which document has which. */
export async function fitTopics(
  documents: readonly Document[],
  options: TopicOptions = {},
  executor?: Executor,
): Promise<Analysis> {
  const parsed = { ...parseTopicOptions(options), executor };
  const units = await unitsOf(documents, parsed);
  const settings = withRowIds(parsed, (row) => {
    const index = units.passages?.[row].document ?? row;
    return idOf(documents[index], index);
  });
  const { texts, reading, layout, basis: finish } = await prepare(units, settings);
  const [corpus, discovered] = await allToEnd([reading, runMethod(texts, reading, layout, settings)]);
  const { seedWords } = settings;
  const found = seedWords
    ? await followSeeds(corpus, await layout(), discovered, seedWords, settings)
    : discovered;

  await checkpoint(settings, "Naming", 0, 1);
  const basis = await finish();
  const grouping = await groupingOf(basis, found, settings);
  explainMissingTopics(corpus.texts, grouping.assignments.topics, settings);
  const { state, keysUsed } = await describeGrouping(basis, grouping, settings);
  return assemble(basis, state, { profiles: grouping.profiles, keysUsed, edits: NO_EDITS });
}

/** The scorer has the last word, unless the topics came from a method or from vectors that it cannot repeat. */
async function groupingOf(
  basis: Basis,
  { labels, confidences, termScores }: Found,
  settings: TopicSettings,
): Promise<Grouping> {
  const { method, preset, keepOutliers, vectors, seedWords } = settings;
  const isFinal = method !== "clusters" || Boolean(preset || keepOutliers || vectors || seedWords);
  const owners = range(labelSizes(labels).length);
  const evidence = await evidenceOf(basis, settings);
  const profiles = learnProfiles(evidence, labels, owners.length);
  const found = {
    topics: labels,
    confidences,
    profiles: labels,
    by: labels.map(() => (isFinal ? BY.method : BY.scorer)),
  };
  const assignments = isFinal
    ? found
    : await reconcile({ profiles, owners }, evidence, found, () => true, settings);
  return { topics: owners.map(() => ({})), owners, profiles, assignments, keysUsed: 0, termScores };
}

function explainMissingTopics(texts: readonly string[], labels: Int32Array, settings: TopicSettings): void {
  const assigned = sum(labelSizes(labels));
  const missing = texts.filter((text, row) => labels[row] < 0 && text.trim()).length;
  if (missing <= assigned || settings.keepOutliers) return;
  const counts = { missing, total: assigned + missing };
  if (settings.preset)
    notify(settings, "topics.presetFoundFew", { ...counts, least: settings.minTopicSize ?? 10 });
  else notify(settings, "topics.encoderFoundFew", counts);
}
