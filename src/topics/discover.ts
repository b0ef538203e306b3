import { agglomerate, cutTree, type Merge } from "../cluster/agglomerate.ts";
import { fuzzyGraph } from "../cluster/fuzzy-graph.ts";
import { modularityByCount } from "../cluster/modularity.ts";
import { findNeighbours } from "../cluster/neighbour-search.ts";
import { argmax, groupsOf } from "../core/arrays.ts";
import { checkpoint } from "../core/run.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import type { Evidence } from "./evidence.ts";
import { FEW_DOCUMENTS, findLeaves, type Leaves } from "./leaves.ts";
import type { TopicSettings } from "./options.ts";
import { type Assignment, refine } from "./refine.ts";

const NEIGHBOURS = 14;
const MIN_LEAVES = 12;
/** The most topics that are chosen unasked: about what a person will read. */
const READABLE = 50;
const DETAIL_FACTORS = { broad: 0.5, fine: 4 };
/** On the way down to the chosen number, documents settle whenever the topics have shrunk to this share. */
const STEP = 0.55;
const ROUNDS_BETWEEN = 2;
const ROUNDS_AT_END = 8;

/**
 * Gives distinct documents their topics. Dense spots of the neighbour graph become leaves, the leaves merge into a
 * tree, and the tree is cut where it follows the graph best. `copies` says how often each document occurred.
 */
export async function discoverTopics(
  evidence: Evidence,
  copies: readonly number[],
  settings: TopicSettings,
): Promise<Assignment> {
  const { vectors } = evidence;
  const neighbours = Math.min(NEIGHBOURS, Math.ceil(Math.sqrt(vectors.rows) / 1.5));
  const graph = fuzzyGraph(await findNeighbours(vectors, neighbours, settings));
  const leaves = await findLeaves(graph, Math.max(MIN_LEAVES, settings.topics ?? 0), settings);

  let { labels } = leaves;
  if (vectors.rows > FEW_DOCUMENTS) ({ labels } = await refine(evidence, labels, ROUNDS_BETWEEN, settings));
  let merges = await agglomerate(vectors, labels);
  const leafCount = merges.length + 1;
  const wanted = settings.topics ?? chooseCount(graph, copies, labels, merges, settings.detail);

  const firstCount = vectors.rows > FEW_DOCUMENTS ? Math.floor(leafCount * STEP) : 2 * wanted;
  for (let count = firstCount; count > wanted; count = Math.floor(count * STEP)) {
    await checkpoint(settings, "Merging", leafCount - count, leafCount - wanted);
    ({ labels } = await refine(evidence, cutTree(labels, merges, count), ROUNDS_BETWEEN, settings));
    merges = await agglomerate(vectors, labels);
  }
  const assignment = await refine(evidence, cutTree(labels, merges, wanted), ROUNDS_AT_END, settings);
  return settings.keepOutliers ? withoutNoise(assignment, leaves) : assignment;
}

function chooseCount(
  graph: SparseMatrix,
  copies: readonly number[],
  labels: Int32Array,
  merges: readonly Merge[],
  detail: TopicSettings["detail"],
): number {
  const { rows } = graph;
  // A larger corpus bears finer topics. A very small one has a noisy graph, where a low resolution would lump all.
  const resolution = rows <= FEW_DOCUMENTS ? 1 : Math.min(1, Math.max(0.6, rows ** 0.2 / 7.5));
  const loops = copies.map((count) => count - 1);
  const most = Math.min(READABLE, Math.ceil(1.5 * Math.sqrt(rows)));
  const scores = modularityByCount(graph, loops, labels, merges, resolution).slice(0, most + 1);
  if (rows > FEW_DOCUMENTS) scores[1] = -Infinity;
  // Among equals take the most topics: nothing in the graph joins them.
  const natural = scores.lastIndexOf(scores[argmax(scores)]);
  if (!detail) return natural;
  return Math.min(
    merges.length + 1,
    Math.max(Math.min(natural, 2), Math.floor(natural * DETAIL_FACTORS[detail])),
  );
}

/** Takes noise out of each topic, unless that would leave none of it. */
function withoutNoise(assignment: Assignment, { isNoise }: Leaves): Assignment {
  const labels = assignment.labels.slice();
  for (const members of groupsOf(labels)) {
    if (!members.every(isNoise)) for (const member of members.filter(isNoise)) labels[member] = -1;
  }
  return { ...assignment, labels };
}
