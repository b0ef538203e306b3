import { z } from "zod";
import { numberBySize } from "../core/arrays.ts";
import { checkMatrix, type Matrix } from "../core/matrix.ts";
import { parseOptions } from "../core/options.ts";
import { condense, selectClusters } from "./condensed-tree.ts";
import { reachabilityTree } from "./spanning-tree.ts";

const hdbscanOptions = z.strictObject({
  minClusterSize: z.int().min(2).default(10),
  /** A point's core distance reaches this many other points; `minClusterSize` by default. */
  minSamples: z.int().min(1).optional(),
  /** "stable" is the excess-of-mass rule. */
  selection: z.enum(["stable", "leaves"]).default("stable"),
});

export type HdbscanOptions = z.input<typeof hdbscanOptions>;

export interface Clustering {
  /** Each point's cluster, numbered from 0 by decreasing size; noise is -1. */
  readonly labels: Int32Array;
  /** Each point's density as a share of its cluster's highest; 0 for noise. */
  readonly strengths: Float32Array;
}

/** Density-based clustering (Campello et al., 2013) with Euclidean distance. It is fast in few dimensions. */
export function hdbscan(points: Matrix, options: HdbscanOptions = {}): Clustering {
  checkMatrix(points);
  const { minClusterSize, minSamples = minClusterSize, selection } = parseOptions(hdbscanOptions, options);
  if (points.rows === 0) return { labels: new Int32Array(), strengths: new Float32Array() };

  const tree = condense(reachabilityTree(points, minSamples), minClusterSize);
  const labels = numberBySize(selectClusters(tree, selection));
  const peaks = new Float64Array(tree.clusters.length);
  for (const [point, label] of labels.entries()) {
    if (label >= 0) peaks[label] = Math.max(peaks[label], tree.pointDensities[point]);
  }
  const strengths = Float32Array.from(labels, (label, point) =>
    label < 0 ? 0 : tree.pointDensities[point] / peaks[label],
  );
  return { labels, strengths };
}
