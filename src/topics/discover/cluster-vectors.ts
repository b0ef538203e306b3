import type { BatchOptions } from "../../compute/stream.ts";
import { labelSizes, numberBySize } from "../../core/arrays.ts";
import { OptionError } from "../../core/options.ts";
import { type Evidence, pickEvidence } from "../assign/evidence.ts";
import type { TopicSettings } from "../options.ts";
import type { Assignment } from "./assignment.ts";
import { groupCopies } from "./copies.ts";
import { discoverTopics } from "./discover.ts";

export interface Clustered extends Assignment {
  /** The topic that is to learn from each text. It is -1 for a copy, or a topic would become its commonest text. */
  readonly teachers: Int32Array;
}

/** Clusters distinct documents, whose vectors have unit length. `rows` are their indices among all. */
export type Clusterer = (evidence: Evidence, rows: readonly number[]) => Promise<Assignment>;

/** A text with so many copies, which are also this share of its topic, would hide what the others say. */
const REPEATED = { copies: 10, share: 1 / 3 };

/**
 * Gives each text a topic, by the usual method unless another is given. Topics are numbered by decreasing size. Copies
 * are clustered once; blank texts and zero vectors get -1.
 */
export async function clusterVectors(
  texts: readonly string[],
  evidence: Evidence,
  settings: TopicSettings & BatchOptions,
  cluster?: Clusterer,
): Promise<Clustered> {
  const { firsts: rows, sizes: copies, groups } = groupCopies(texts, evidence, settings.seed);
  if (settings.topics !== undefined && settings.topics > rows.length)
    throw new OptionError("topics", "topics.tooFewDistinct", {
      wanted: settings.topics,
      distinct: rows.length,
    });
  if (rows.length === 0)
    return { labels: groups, teachers: groups, confidences: new Float32Array(texts.length) };

  const found = await (cluster?.(pickEvidence(evidence, rows), rows) ??
    discoverTopics(evidence, rows, settings));
  const sizes = labelSizes(groups.map((group) => found.labels[group] ?? -1));
  const isRepeated = (group: number) =>
    !cluster &&
    !settings.topics &&
    copies[group] >= Math.max(REPEATED.copies, REPEATED.share * sizes[found.labels[group]]);
  let topics = sizes.length;
  const apart = found.labels.map((label, group) => (isRepeated(group) ? topics++ : label));

  const labels = numberBySize(groups.map((group) => apart[group] ?? -1));
  const stabilities: number[] = [];
  for (const [group, row] of rows.entries())
    if (labels[row] >= 0) stabilities[labels[row]] = found.stabilities?.[apart[group]] ?? 1;
  return {
    labels,
    teachers: labels.map((label, row) => (rows[groups[row]] === row || isRepeated(groups[row]) ? label : -1)),
    confidences: Float32Array.from(groups, (group) => found.confidences[group] ?? 0),
    stabilities: found.stabilities && stabilities,
  };
}
