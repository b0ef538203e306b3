import { type BatchOptions, withRowIds } from "../../compute/stream.ts";
import { numberBySize } from "../../core/arrays.ts";
import { OptionError } from "../../core/options.ts";
import { ownCosines } from "../assign/affinity.ts";
import { type Evidence, pickEvidence } from "../assign/evidence.ts";
import type { TopicSettings } from "../options.ts";
import { clusterLikeBertopic } from "./bertopic.ts";
import { groupCopies } from "./copies.ts";
import { discoverTopics } from "./discover.ts";
import type { Assignment } from "./refine.ts";

export interface Clusters extends Assignment {
  /** Each text's cosine to its topic's centre; -Infinity for all but the first of some copies. */
  readonly typicality: Float32Array;
}

/** Clusters distinct documents, whose vectors have unit length. `rows` are their indices among all. */
export type Clusterer = (evidence: Evidence, rows: readonly number[]) => Promise<Assignment>;

/** Gives each text a topic, by the usual method unless another is given. Copies are clustered once; blank texts and zero vectors get -1. */
export async function clusterVectors(
  texts: readonly string[],
  evidence: Evidence,
  settings: TopicSettings & BatchOptions,
  cluster?: Clusterer,
): Promise<Clusters> {
  const { firsts: rows, sizes: copies, groups } = groupCopies(texts, evidence);
  if (settings.topics !== undefined && settings.topics > rows.length) {
    throw new OptionError(
      "topics",
      `cannot be ${settings.topics}: only ${rows.length} of the documents are distinct and have words to compare.`,
    );
  }
  const labels = new Int32Array(texts.length).fill(-1);
  const confidences = new Float32Array(texts.length);
  const typicality = new Float32Array(texts.length).fill(-Infinity);
  if (rows.length === 0) return { labels, confidences, typicality };

  const distinct = pickEvidence(evidence, rows);
  const { executor } = withRowIds(settings, (row) => rows[row]);
  const usual = () =>
    settings.preset
      ? clusterLikeBertopic(distinct.vectors, settings)
      : discoverTopics(distinct, copies, settings, executor);
  const found = await (cluster?.(distinct, rows) ?? usual());
  const cosines = ownCosines(distinct.vectors, found.labels);
  for (let text = 0; text < texts.length; text++) {
    const group = groups[text];
    if (group < 0) continue;
    if (rows[group] === text) typicality[text] = cosines[group];
    labels[text] = found.labels[group];
    confidences[text] = found.confidences[group];
  }
  return { labels: numberBySize(labels), confidences, typicality };
}
