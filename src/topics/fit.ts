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
  const { units, coding } = await unitsOf(documents, parsed);
  const settings = withRowIds(parsed, (row) => {
    const index = units.passages?.[row].document ?? row;
    return idOf(documents[index], index);
  });
  const { texts, reading, layout, basis: finish } = await prepare(units, settings, coding?.codebook);
  let grouping: Grouping;
  if (coding) {
    const [basis, { codedGrouping }] = await Promise.all([finish(), import("./coding/coded-fit.ts")]);
    grouping = await codedGrouping(basis, coding, settings);
  } else {
    const [corpus, found] = await allToEnd([reading, runMethod(texts, reading, layout, settings)]);
    grouping = await groupingOf(await finish(), found, settings);
    explainMissingTopics(corpus.texts, grouping.assignments.topics, settings);
  }

  await checkpoint(settings, "Naming", 0, 1);
  const basis = await finish();
  const { state, keysUsed } = await describeGrouping(basis, grouping, settings);
  return assemble(basis, state, { profiles: grouping.profiles, keysUsed, edits: NO_EDITS });
}

/** The scorer has the last word, unless the topics came from a method or from vectors that it cannot repeat. */
async function groupingOf(
  basis: Basis,
  { labels, teachers, confidences, stabilities, termScores }: Found,
  settings: TopicSettings,
): Promise<Grouping> {
  const { method, preset, keepOutliers, vectors } = settings;
  const isFinal = method !== "clusters" || Boolean(preset || keepOutliers || vectors);
  const owners = range(labelSizes(labels).length);
  const evidence = await evidenceOf(basis, settings);
  const profiles = learnProfiles(evidence, teachers, owners.length);
  const found = {
    topics: labels,
    confidences,
    profiles: teachers,
    by: labels.map(() => (isFinal ? BY.method : BY.scorer)),
  };
  const assignments = isFinal
    ? found
    : await reconcile(basis, { profiles, owners }, found, () => true, settings);
  const topics = owners.map((topic) => (stabilities ? { stability: stabilities[topic] } : {}));
  return { topics, owners, profiles, assignments, keysUsed: 0, termScores };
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
