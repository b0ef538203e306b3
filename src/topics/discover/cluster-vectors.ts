import { type BatchOptions, withRowIds } from "../../compute/stream.ts";
import { numberBySize } from "../../core/arrays.ts";
import { OptionError } from "../../core/options.ts";
import { type Evidence, pickEvidence } from "../assign/evidence.ts";
import type { TopicSettings } from "../options.ts";
import { groupCopies } from "./copies.ts";
import { discoverTopics } from "./discover.ts";
import type { Assignment } from "./refine.ts";

/** Clusters distinct documents, whose vectors have unit length. `rows` are their indices among all. */
export type Clusterer = (evidence: Evidence, rows: readonly number[]) => Promise<Assignment>;

/** Gives each text a topic, by the usual method unless another is given. Copies are clustered once; blank texts and zero vectors get -1. */
export async function clusterVectors(
  texts: readonly string[],
  evidence: Evidence,
  settings: TopicSettings & BatchOptions,
  cluster?: Clusterer,
): Promise<Assignment> {
  const { firsts: rows, sizes: copies, groups } = groupCopies(texts, evidence);
  if (settings.topics !== undefined && settings.topics > rows.length) {
    throw new OptionError("topics", "topics.tooFewDistinct", {
      wanted: settings.topics,
      distinct: rows.length,
    });
  }
  const labels = new Int32Array(texts.length).fill(-1);
  const confidences = new Float32Array(texts.length);
  if (rows.length === 0) return { labels, confidences };

  const distinct = pickEvidence(evidence, rows);
  const { executor } = withRowIds(settings, (row) => rows[row]);
  const found = await (cluster?.(distinct, rows) ?? discoverTopics(distinct, copies, settings, executor));
  for (let text = 0; text < texts.length; text++) {
    const group = groups[text];
    if (group < 0) continue;
    labels[text] = found.labels[group];
    confidences[text] = found.confidences[group];
  }
  return { labels: numberBySize(labels), confidences };
}
