import { fuzzyGraph } from "../../cluster/fuzzy-graph.ts";
import { hdbscan } from "../../cluster/hdbscan.ts";
import { findNeighbours } from "../../cluster/neighbour-search.ts";
import { layOut } from "../../cluster/umap-layout.ts";
import { groupsOf } from "../../core/arrays.ts";
import type { RunOptions } from "../../core/run.ts";
import { rowValues } from "../../core/sparse.ts";
import type { Vectors } from "../../core/vectors.ts";
import { FEW_DOCUMENTS } from "../assign/space.ts";

const NEIGHBOURS = 14;
/** A longer layout finds much the same noise. */
const LAYOUT = { dimensions: 5, epochs: 30, minDistance: 0 };

/** Gives -1 to the documents that HDBSCAN calls noise on a UMAP layout, unless a topic has no others. */
export async function withoutOutliers(
  vectors: Vectors,
  labels: Int32Array,
  run: RunOptions,
): Promise<Int32Array> {
  const isNoise = await noiseIn(vectors, run);
  const kept = labels.slice();
  for (const members of groupsOf(labels))
    if (!members.every(isNoise)) for (const member of members.filter(isNoise)) kept[member] = -1;
  return kept;
}

async function noiseIn(vectors: Vectors, run: RunOptions): Promise<(row: number) => boolean> {
  const graph = fuzzyGraph(await findNeighbours(vectors, NEIGHBOURS, run));
  // Density says little about so few, so only those that are like no other count.
  if (graph.rows <= FEW_DOCUMENTS) return (row) => !rowValues(graph, row).some(Boolean);
  const minClusterSize = Math.round(Math.sqrt(graph.rows) / 3);
  const { labels } = hdbscan(await layOut(graph, LAYOUT, run), { minClusterSize, minSamples: 5 });
  return (row) => labels[row] < 0;
}
