import { range, sum } from "../core/arrays.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import { foldInto, type Merge } from "./agglomerate.ts";

interface LabelledGraph {
  readonly graph: SparseMatrix;
  /** The weight of each vertex's edge to itself. */
  readonly loops: readonly number[];
  readonly labels: readonly number[];
}

/**
 * The modularity of a graph at each cut of a tree over its vertices' clusters, by the number of clusters: the
 * share of weight inside clusters, less `resolution` times the share that chance would put there.
 */
export function modularityByCount(
  { graph, loops, labels }: LabelledGraph,
  merges: readonly Merge[],
  resolution: number,
): number[] {
  const count = merges.length + 1;
  const between = range(count).map(() => new Float64Array(count));
  for (const [vertex, label] of labels.entries()) {
    between[label][label] += loops[vertex];
    for (let at = graph.offsets[vertex]; at < graph.offsets[vertex + 1]; at++) {
      between[label][labels[graph.columns[at]]] += graph.values[at];
    }
  }
  const volumes = between.map(sum);
  const total = sum(volumes) || 1;

  let modularity = sum(
    volumes.map((volume, a) => between[a][a] / total - resolution * (volume / total) ** 2),
  );
  const modularities = [modularity];
  for (const { into, from } of merges) {
    modularity += (2 * (between[into][from] - (resolution * volumes[into] * volumes[from]) / total)) / total;
    modularities.push(modularity);
    volumes[into] += volumes[from];
    foldInto(between, into, from);
  }
  return [-Infinity, ...modularities.reverse()];
}
