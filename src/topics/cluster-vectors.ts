import { labelSizes, numberBySize } from "../core/arrays.ts";
import { OptionError } from "../core/options.ts";
import { pickSparseRows } from "../core/sparse.ts";
import { unitRows } from "../core/vectors.ts";
import { vectorAffinity } from "./affinity.ts";
import { clusterLikeBertopic } from "./bertopic.ts";
import { groupCopies } from "./copies.ts";
import { discoverTopics } from "./discover.ts";
import type { Evidence } from "./evidence.ts";
import type { TopicSettings } from "./options.ts";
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
  settings: TopicSettings,
  cluster?: Clusterer,
): Promise<Clusters> {
  const groups = groupCopies(texts, evidence.vectors);
  if (settings.topics !== undefined && settings.topics > groups.length) {
    throw new OptionError(
      "topics",
      `cannot be ${settings.topics}: only ${groups.length} of the documents are distinct and have words to compare.`,
    );
  }
  const labels = new Int32Array(texts.length).fill(-1);
  const confidences = new Float32Array(texts.length);
  const typicality = new Float32Array(texts.length).fill(-Infinity);
  if (groups.length === 0) return { labels, confidences, typicality };

  const rows = groups.map(([first]) => first);
  const vectors = unitRows(evidence.vectors, rows);
  const words = evidence.words && pickSparseRows(evidence.words, rows);
  const copies = groups.map((group) => group.length);
  const usual = () =>
    settings.preset
      ? clusterLikeBertopic(vectors, settings)
      : discoverTopics({ vectors, words }, copies, settings);
  const found = await (cluster?.({ vectors, words }, rows) ?? usual());
  const cosines = await vectorAffinity(
    vectors,
    Math.max(1, labelSizes(found.labels).length),
    settings,
  )(found.labels);
  for (const [row, group] of groups.entries()) {
    typicality[group[0]] = cosines.data[row * cosines.cols + Math.max(0, found.labels[row])];
    for (const text of group) {
      labels[text] = found.labels[row];
      confidences[text] = found.confidences[row];
    }
  }
  return { labels: numberBySize(labels), confidences, typicality };
}
