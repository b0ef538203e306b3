import { fuzzyGraph } from "../../cluster/fuzzy-graph.ts";
import { findNeighbours } from "../../cluster/neighbour-search.ts";
import type { Executor } from "../../compute/stream.ts";
import { groupsOf } from "../../core/arrays.ts";
import { sampleOf } from "../../core/random.ts";
import { checkpoint, notify } from "../../core/run.ts";
import { unitRows } from "../../core/vectors.ts";
import { type Evidence, pickEvidence } from "../assign/evidence.ts";
import type { TopicSettings } from "../options.ts";
import { Descent } from "./descent.ts";
import { findLeaves, type Leaves } from "./leaves.ts";
import { type Assignment, refine } from "./refine.ts";
import { fittedCount, leafSampleSize } from "./sample.ts";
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
  executor?: Executor,
): Promise<Assignment> {
  const { rows } = evidence.vectors;
  const fitted = sampleOf(rows, fittedCount(rows, settings), settings.seed + 1);
  const isSampled = fitted.length < rows;
  const { labels, leaves } = await growTopics(
    isSampled ? pickEvidence(evidence, fitted) : evidence,
    fitted.map((row) => copies[row]),
    leafSampleSize(rows, settings),
    settings,
  );
  if (isSampled) {
    notify(settings, "discovery.sampled", { sample: fitted.length, all: rows });
    await checkpoint(settings, "Assigning", 0, 1);
  }
  const start = spread(labels, fitted, rows);
  const settled = await refine(evidence, start, ROUNDS_AT_END, settings, isSampled ? executor : undefined);
  const assignment = { labels: settled.labels, confidences: await settled.confidences() };
  return settings.keepOutliers ? withoutNoise(assignment, leaves) : assignment;
}

async function growTopics(
  evidence: Evidence,
  copies: readonly number[],
  laidOut: number,
  settings: TopicSettings,
) {
  const { vectors } = evidence;
  const sample = sampleOf(vectors.rows, laidOut, settings.seed);
  const neighbours = Math.min(NEIGHBOURS, Math.ceil(Math.sqrt(vectors.rows) / 1.5));
  const graph = fuzzyGraph(await findNeighbours(unitRows(vectors, sample), neighbours, settings));
  const leaves = await findLeaves(graph, Math.max(MIN_LEAVES, settings.topics ?? 0), settings);
  const descent = new Descent(evidence, settings);
  const finest = await descent.settle(spread(leaves.labels, sample, vectors.rows));

  let count = settings.topics;
  if (count === undefined) {
    const natural = await descent.descend(topicCounter({ vectors, graph, sample, copies }, finest));
    count = countAtDetail(natural.count, settings.detail);
  }
  return { labels: await descent.cutAt(count), leaves };
}

/** The labels of a sample in their places among all rows, with -1 for the others. */
function spread(labels: Int32Array, sample: readonly number[], rows: number): Int32Array {
  const all = new Int32Array(rows).fill(-1);
  for (const [index, row] of sample.entries()) all[row] = labels[index];
  return all;
}

/** Takes noise out of each topic, unless that would leave none of it. */
function withoutNoise(assignment: Assignment, { isNoise }: Leaves): Assignment {
  const labels = assignment.labels.slice();
  for (const members of groupsOf(labels)) {
    if (!members.every(isNoise)) for (const member of members.filter(isNoise)) labels[member] = -1;
  }
  return { ...assignment, labels };
}
