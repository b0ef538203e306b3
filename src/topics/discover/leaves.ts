import { condense, selectClusters } from "../../cluster/condensed-tree.ts";
import { reachabilityTree } from "../../cluster/spanning-tree.ts";
import { layOut } from "../../cluster/umap-layout.ts";
import { argmax, groupsOf, labelSizes, numberBySize, range } from "../../core/arrays.ts";
import type { Matrix } from "../../core/matrix.ts";
import { checkpoint, type RunOptions } from "../../core/run.ts";
import type { SparseMatrix } from "../../core/sparse.ts";

/** The finest clusters, from which topics are merged. */
export interface Leaves {
  /** Each document's leaf, or -1 for one that lies between leaves. */
  readonly labels: Int32Array;
  /** Whether HDBSCAN's usual rule calls each document noise. */
  readonly isNoise: (document: number) => boolean;
}

/** Density says little about so few documents, and each can be its own leaf. */
export const FEW_DOCUMENTS = 150;
/** Leaves only have to start refinement off, and a longer layout does not improve the topics. */
const LAYOUT = { dimensions: 5, epochs: 30, minDistance: 0 };
const MIN_SAMPLES = 5;

/** The leaves of HDBSCAN's tree over a UMAP layout of the graph: at least `wanted`, given as many documents. */
export async function findLeaves(graph: SparseMatrix, wanted: number, run: RunOptions): Promise<Leaves> {
  const { rows } = graph;
  if (rows <= Math.max(FEW_DOCUMENTS, wanted)) {
    const isAlone = (row: number) =>
      !graph.values.subarray(graph.offsets[row], graph.offsets[row + 1]).some(Boolean);
    return { labels: Int32Array.from(range(rows)), isNoise: isAlone };
  }

  const points = await layOut(graph, LAYOUT, run);
  await checkpoint(run, "Clustering", 0, 1);
  const edges = reachabilityTree(points, MIN_SAMPLES);
  let minSize = Math.round(Math.sqrt(rows) / 3);
  const tree = condense(edges, minSize);
  const stable = selectClusters(tree, "stable");
  let labels = numberBySize(selectClusters(tree, "leaves"));
  while (labelSizes(labels).length < wanted && minSize > MIN_SAMPLES) {
    minSize = Math.floor(minSize * 0.7);
    labels = numberBySize(selectClusters(condense(edges, minSize), "leaves"));
  }
  return { labels: halveUntil(points, labels, wanted), isNoise: (document) => stable[document] < 0 };
}

/** Where density offers too few leaves, halves the largest group, noise included, along its widest axis. */
function halveUntil({ cols, data }: Matrix, labels: Int32Array, wanted: number): Int32Array {
  if (labelSizes(labels).length >= wanted) return labels;
  const groups = groupsOf(labels.map((label) => label + 1)).filter((group) => group.length > 0);
  while (groups.length < wanted) {
    const largest = groups[argmax(groups.map((group) => group.length))];
    const sorted = range(cols).map((axis) =>
      largest.map((row) => data[row * cols + axis]).sort((a, b) => a - b),
    );
    const axis = argmax(sorted.map((values) => values[values.length - 1] - values[0]));
    largest.sort((a, b) => data[a * cols + axis] - data[b * cols + axis]);
    groups.push(largest.splice(largest.length >> 1));
  }
  const halved = new Int32Array(labels.length);
  for (const [label, group] of groups.entries()) for (const row of group) halved[row] = label;
  return halved;
}
