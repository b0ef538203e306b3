/** An undirected graph without weights. Edge i joins `sources[i]` and `targets[i]`. */
export interface SimpleGraph {
  readonly vertices: number;
  readonly sources: readonly number[];
  readonly targets: readonly number[];
}

/** How many shortest paths run along each edge; tied paths share one count (Brandes, 2001). */
export function edgeBetweenness({ vertices, sources, targets }: SimpleGraph): number[] {
  const edgesAt = Array.from({ length: vertices }, (): number[] => []);
  for (let edge = 0; edge < sources.length; edge++) {
    edgesAt[sources[edge]].push(edge);
    edgesAt[targets[edge]].push(edge);
  }
  const betweenness = sources.map(() => 0);
  const [depths, paths, onward, queue] = [0, 1, 2, 3].map(() => edgesAt.map(() => 0));
  for (let root = 0; root < vertices; root++) {
    depths.fill(-1);
    paths.fill(0);
    onward.fill(0);
    depths[root] = 0;
    paths[root] = 1;
    queue[0] = root;
    let reached = 1;
    for (let at = 0; at < reached; at++) {
      const vertex = queue[at];
      for (const edge of edgesAt[vertex]) {
        const other = sources[edge] + targets[edge] - vertex;
        if (depths[other] < 0) {
          depths[other] = depths[vertex] + 1;
          queue[reached++] = other;
        }
        if (depths[other] > depths[vertex]) paths[other] += paths[vertex];
      }
    }
    while (--reached > 0) {
      const vertex = queue[reached];
      for (const edge of edgesAt[vertex]) {
        const other = sources[edge] + targets[edge] - vertex;
        if (depths[other] >= depths[vertex]) continue;
        const flow = (paths[other] / paths[vertex]) * (1 + onward[vertex]);
        onward[other] += flow;
        // Each path is met from both of its ends.
        betweenness[edge] += flow / 2;
      }
    }
  }
  return betweenness;
}
