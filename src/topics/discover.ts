import { fuzzyGraph } from "../cluster/fuzzy-graph.ts";
import { findNeighbours } from "../cluster/neighbour-search.ts";
import { groupsOf } from "../core/arrays.ts";
import { unitRows } from "../core/vectors.ts";
import { Descent } from "./descent.ts";
import type { Evidence } from "./evidence.ts";
import { findLeaves, type Leaves } from "./leaves.ts";
import type { TopicSettings } from "./options.ts";
import { type Assignment, refine } from "./refine.ts";
import { sampleRows } from "./sample.ts";
import { countAtDetail, topicCounter } from "./topic-count.ts";

const NEIGHBOURS = 14;
const MIN_LEAVES = 12;
const ROUNDS_AT_END = 8;

/**
 * Gives distinct documents, whose vectors have unit length, their topics. Dense spots of the neighbour graph
 * become leaves, the leaves merge into a tree, and the tree is cut where it follows the graph best.
 * `copies` says how often each document occurred.
 */
export async function discoverTopics(
  evidence: Evidence,
  copies: readonly number[],
  settings: TopicSettings,
): Promise<Assignment> {
  const { vectors } = evidence;
  const sample = sampleRows(vectors.rows, settings);
  const neighbours = Math.min(NEIGHBOURS, Math.ceil(Math.sqrt(vectors.rows) / 1.5));
  const graph = fuzzyGraph(await findNeighbours(unitRows(vectors, sample), neighbours, settings));
  const leaves = await findLeaves(graph, Math.max(MIN_LEAVES, settings.topics ?? 0), settings);

  const start = new Int32Array(vectors.rows).fill(-1);
  for (const [index, row] of sample.entries()) start[row] = leaves.labels[index];
  const descent = new Descent(evidence, settings);
  const finest = await descent.settle(start);

  let count = settings.topics;
  if (count === undefined) {
    const natural = await descent.descend(topicCounter({ vectors, graph, sample, copies }, finest));
    count = countAtDetail(natural.count, settings.detail);
  }
  const settled = await refine(evidence, await descent.cutAt(count), ROUNDS_AT_END, settings);
  const assignment = { labels: settled.labels, confidences: settled.confidences() };
  return settings.keepOutliers ? withoutNoise(assignment, leaves) : assignment;
}

/** Takes noise out of each topic, unless that would leave none of it. */
function withoutNoise(assignment: Assignment, { isNoise }: Leaves): Assignment {
  const labels = assignment.labels.slice();
  for (const members of groupsOf(labels)) {
    if (!members.every(isNoise)) for (const member of members.filter(isNoise)) labels[member] = -1;
  }
  return { ...assignment, labels };
}
