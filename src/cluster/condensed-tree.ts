import { UnionFind } from "../core/union-find.ts";
import type { Edge } from "./spanning-tree.ts";

/** HDBSCAN's tree of clusters. Density is 1 / distance. Cluster 0 is the root; parents come before children. */
export interface CondensedTree {
  readonly clusters: readonly Cluster[];
  /** The last cluster that holds each point, and the density at which the point leaves it. */
  readonly pointClusters: Int32Array;
  readonly pointDensities: Float64Array;
}

export interface Cluster {
  readonly parent: number;
  readonly birth: number;
  /** The sum over its points of the range of density in which they belong to it. */
  stability: number;
}

/** Stands for the infinite density of coinciding points, so that sums of densities stay comparable. */
const DENSEST = 1e30;

/** Follows a spanning tree's splits, longest edge first; parts below `minSize` are points falling out. */
export function condense(edges: readonly Edge[], minSize: number): CondensedTree {
  const points = edges.length + 1;
  const { children, sizes } = singleLinkage(edges);
  const clusters: Cluster[] = [{ parent: -1, birth: 0, stability: 0 }];
  const clusterOf = new Int32Array(sizes.length);
  const leftAt = new Float64Array(sizes.length).fill(-1);

  for (let node = sizes.length - 1; node >= points; node--) {
    const pair = [children[2 * (node - points)], children[2 * (node - points) + 1]];
    const density = Math.min(1 / edges[node - points].distance, DENSEST);
    const splits = sizes[pair[0]] >= minSize && sizes[pair[1]] >= minSize;
    const cluster = clusters[clusterOf[node]];
    for (const child of pair) {
      clusterOf[child] = clusterOf[node];
      leftAt[child] = leftAt[node];
      if (leftAt[node] >= 0 || (!splits && sizes[child] >= minSize)) continue;
      cluster.stability += sizes[child] * (density - cluster.birth);
      if (splits)
        clusterOf[child] = clusters.push({ parent: clusterOf[node], birth: density, stability: 0 }) - 1;
      else leftAt[child] = density;
    }
  }
  return { clusters, pointClusters: clusterOf.slice(0, points), pointDensities: leftAt.slice(0, points) };
}

/** The merges of single linkage. Nodes are the points, then one for each edge. */
function singleLinkage(edges: readonly Edge[]): { children: Int32Array; sizes: Int32Array } {
  const points = edges.length + 1;
  const sets = new UnionFind(points + edges.length);
  const children = new Int32Array(2 * edges.length);
  const sizes = new Int32Array(points + edges.length).fill(1, 0, points);
  for (const [index, { a, b }] of edges.entries()) {
    for (const [side, child] of [sets.find(a), sets.find(b)].entries()) {
      children[2 * index + side] = child;
      sizes[points + index] += sizes[child];
      sets.union(points + index, child);
    }
  }
  return { children, sizes };
}

/** Each point's cluster, or -1, choosing the leaves of the tree or its most stable clusters; never the root. */
export function selectClusters(
  { clusters, pointClusters }: CondensedTree,
  selection: "stable" | "leaves",
): Int32Array {
  const below = new Float64Array(clusters.length);
  const hasChildren = new Uint8Array(clusters.length);
  const chosen = new Int32Array(clusters.length).fill(-1);
  for (let index = clusters.length - 1; index > 0; index--) {
    const { parent, stability } = clusters[index];
    if (selection === "leaves" ? !hasChildren[index] : stability >= below[index]) chosen[index] = index;
    below[parent] += Math.max(stability, below[index]);
    hasChildren[parent] = 1;
  }
  for (let index = 1; index < clusters.length; index++) {
    const inherited = chosen[clusters[index].parent];
    if (inherited >= 0) chosen[index] = inherited;
  }
  return pointClusters.map((cluster) => chosen[cluster]);
}
