import type { Matrix } from "../core/matrix.ts";
import { UnionFind } from "../core/union-find.ts";
import { KdTree } from "./kd-tree.ts";

export interface Edge {
  readonly a: number;
  readonly b: number;
  readonly distance: number;
}

const MIXED = -1;

/**
 * The minimum spanning tree under mutual reachability, max(core a, core b, distance), shortest edge first.
 * A point's core distance reaches its `minSamples`-th nearest other point.
 */
export function reachabilityTree(points: Matrix, minSamples: number): Edge[] {
  if (points.rows < 2) return [];
  const tree = new KdTree(points);
  const search = new Boruvka(tree, tree.kthSquaredDistances(Math.min(minSamples, points.rows - 1)));
  const edges: Edge[] = [];
  while (edges.length < points.rows - 1) search.joinNearestComponents(edges);
  return edges.sort((x, y) => x.distance - y.distance);
}

/** Borůvka's rounds over a k-d tree. All distances are squared. */
class Boruvka {
  private readonly tree: KdTree;
  private readonly cores: Float64Array;
  private readonly sets: UnionFind;
  private readonly components: Int32Array;
  /** The component of all a node's points, or MIXED. */
  private readonly nodeComponents: Int32Array;
  /** The least core distance among a node's points. */
  private readonly nodeCores: Float64Array;
  /** No other component is nearer to a point than this; it only rises from round to round. */
  private readonly floors: Float64Array;
  /** Each component's shortest outgoing edge so far. */
  private readonly shortest: Float64Array;
  private readonly sources: Int32Array;
  private readonly targets: Int32Array;

  constructor(tree: KdTree, cores: Float64Array) {
    this.tree = tree;
    this.cores = cores;
    this.sets = new UnionFind(tree.size);
    this.components = new Int32Array(tree.size);
    this.nodeComponents = new Int32Array(tree.starts.length);
    this.nodeCores = new Float64Array(tree.starts.length);
    this.floors = cores.slice();
    this.shortest = new Float64Array(tree.size);
    this.sources = new Int32Array(tree.size);
    this.targets = new Int32Array(tree.size);
  }

  joinNearestComponents(edges: Edge[]): void {
    const { tree, components, floors, shortest, sources, targets } = this;
    this.summarizeNodes();
    shortest.fill(Infinity);
    for (let point = 0; point < tree.size; point++) {
      if (floors[point] >= shortest[components[point]]) continue;
      this.search(point, 0, floors[point]);
      floors[point] = shortest[components[point]];
    }
    for (let root = 0; root < tree.size; root++) {
      if (components[root] !== root || !this.sets.union(sources[root], targets[root])) continue;
      edges.push({
        a: tree.order[sources[root]],
        b: tree.order[targets[root]],
        distance: Math.sqrt(shortest[root]),
      });
    }
  }

  private summarizeNodes(): void {
    const { tree, components, nodeComponents, nodeCores } = this;
    for (let point = 0; point < tree.size; point++) components[point] = this.sets.find(point);
    for (let node = nodeComponents.length - 1; node >= 0; node--) {
      const isLeaf = node >= tree.firstLeaf;
      const [labels, cores] = isLeaf ? [components, this.cores] : [nodeComponents, nodeCores];
      const [start, end] = isLeaf ? [tree.starts[node], tree.ends[node]] : [2 * node + 1, 2 * node + 3];
      nodeComponents[node] = labels[start];
      nodeCores[node] = cores[start];
      for (let at = start + 1; at < end; at++) {
        if (labels[at] !== labels[start]) nodeComponents[node] = MIXED;
        nodeCores[node] = Math.min(nodeCores[node], cores[at]);
      }
    }
  }

  /** Looks in a node, known to be at least `floor` away, for a shorter edge out of the point's component. */
  private search(point: number, node: number, floor: number): void {
    const { tree, cores, components, shortest } = this;
    const component = components[point];
    if (floor >= shortest[component]) return;
    if (node >= tree.firstLeaf) {
      for (let other = tree.starts[node]; other < tree.ends[node]; other++) {
        if (components[other] === component || cores[other] >= shortest[component]) continue;
        const distance = Math.max(tree.squaredDistance(point, other), cores[point], cores[other]);
        if (distance >= shortest[component]) continue;
        shortest[component] = distance;
        this.sources[component] = point;
        this.targets[component] = other;
      }
      return;
    }
    const left = 2 * node + 1;
    const toLeft = this.distanceToNode(point, left);
    const toRight = this.distanceToNode(point, left + 1);
    const leftFirst = toLeft <= toRight;
    this.search(point, leftFirst ? left : left + 1, Math.max(floor, leftFirst ? toLeft : toRight));
    this.search(point, leftFirst ? left + 1 : left, Math.max(floor, leftFirst ? toRight : toLeft));
  }

  private distanceToNode(point: number, node: number): number {
    const component = this.components[point];
    if (this.nodeComponents[node] === component || this.nodeCores[node] >= this.shortest[component])
      return Infinity;
    return this.tree.squaredDistanceToNode(point, node);
  }
}
