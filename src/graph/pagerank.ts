import { z } from "zod";
import { sum } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import { parseOptions } from "../core/options.ts";

/** A list of edges between vertices numbered from 0. Edges that repeat add up. */
export interface Graph {
  readonly vertices: number;
  readonly sources: ArrayLike<number>;
  readonly targets: ArrayLike<number>;
  /** 1 for every edge, if absent. */
  readonly weights?: ArrayLike<number>;
  /** Unless this is true, each edge counts both ways. */
  readonly directed?: boolean;
}

export interface Ranking {
  readonly scores: Float64Array;
  readonly converged: boolean;
  readonly iterations: number;
  /** How far the last iteration moved the scores, summed, as a share of their total. */
  readonly change: number;
}

const isArrayLike = (value: unknown) => Array.isArray(value) || ArrayBuffer.isView(value);

const pageRankOptions = z.strictObject({
  damping: z.number().min(0).lt(1).default(0.85),
  /** "stochastic" scores sum to 1. "classic" is TextRank's: each vertex gets 1 - d, and dead ends leak. */
  teleport: z.enum(["stochastic", "classic"]).default("stochastic"),
  /** How much of the teleporting goes to each vertex, in any scale. */
  personalization: z.custom<ArrayLike<number>>(isArrayLike, "expected an array of numbers").optional(),
  tolerance: z.number().positive().default(1e-9),
  maxIterations: z.int().min(1).default(1000),
});

export type PageRankOptions = z.input<typeof pageRankOptions>;

/** Ranks the vertices of a graph (Brin and Page, 1998). */
export function pageRank(graph: Graph, options: PageRankOptions = {}): Ranking {
  const settings = parseOptions(pageRankOptions, options);
  checkGraph(graph);
  const { personalization } = settings;
  if (personalization) {
    checkWeights(personalization, graph.vertices, "personalization");
    if (graph.vertices > 0 && sum(personalization) === 0) {
      throw new InputError("graph.allZeros");
    }
  }
  return iterate(graph, settings);
}

/** PageRank as the text jobs need it: on their own graphs, and only as exact as an order needs. */
export function rank(graph: Graph, personalization?: ArrayLike<number>, damping = 0.85): Float64Array {
  return iterate(graph, {
    damping,
    personalization,
    teleport: "stochastic",
    tolerance: 1e-3,
    maxIterations: 100,
  }).scores;
}

function iterate(graph: Graph, settings: z.output<typeof pageRankOptions>): Ranking {
  const { vertices } = graph;
  const { damping, teleport, personalization, tolerance, maxIterations } = settings;
  const mass = teleport === "classic" ? vertices : 1;
  const preferred = personalization ? sum(personalization) : vertices;
  // Most graphs are a short text's, for which typed arrays take longer to make than the ranking does.
  const filled = (value: number) => new Array<number>(vertices).fill(value);
  const [scores, landing, outflow, sent, received] = [mass / vertices, 0, 0, 1, 0].map(filled);
  for (let vertex = 0; vertex < vertices; vertex++)
    landing[vertex] = (personalization?.[vertex] ?? 1) / preferred;
  spread(graph, sent, outflow, graph.targets, graph.sources);

  for (let iterations = 1; ; iterations++) {
    let teleporting = (1 - damping) * mass;
    for (let vertex = 0; vertex < vertices; vertex++) {
      const flows = outflow[vertex] > 0;
      sent[vertex] = flows ? (damping * scores[vertex]) / outflow[vertex] : 0;
      if (!flows && teleport === "stochastic") teleporting += damping * scores[vertex];
      received[vertex] = 0;
    }
    spread(graph, sent, received, graph.sources, graph.targets);
    let change = 0;
    for (let vertex = 0; vertex < vertices; vertex++) {
      const score = received[vertex] + teleporting * landing[vertex];
      change += Math.abs(score - scores[vertex]);
      scores[vertex] = score;
    }
    change /= mass;
    const converged = change < tolerance;
    if (converged || iterations === maxIterations)
      return { scores: new Float64Array(scores), converged, iterations, change };
  }
}

/** Carries each vertex's value along its edges, times their weights. */
function spread(
  { weights, directed }: Graph,
  values: readonly number[],
  totals: number[],
  from: ArrayLike<number>,
  to: ArrayLike<number>,
): void {
  for (let edge = 0; edge < from.length; edge++) {
    const weight = weights ? weights[edge] : 1;
    const a = from[edge];
    const b = to[edge];
    totals[b] += weight * values[a];
    if (!directed && a !== b) totals[a] += weight * values[b];
  }
}

function checkGraph({ vertices, sources, targets, weights }: Graph): void {
  if (!Number.isInteger(vertices) || vertices < 0 || !sources || sources.length !== targets?.length) {
    throw new InputError("graph.shape");
  }
  const isVertex = (vertex: number) => Number.isInteger(vertex) && vertex >= 0 && vertex < vertices;
  for (let edge = 0; edge < sources.length; edge++) {
    if (isVertex(sources[edge]) && isVertex(targets[edge])) continue;
    throw new InputError("graph.badEdge", {
      edge,
      source: String(sources[edge]),
      target: String(targets[edge]),
      last: vertices - 1,
    });
  }
  if (weights) checkWeights(weights, sources.length, "weights");
}

function checkWeights(values: ArrayLike<number>, length: number, name: "weights" | "personalization"): void {
  if (values.length !== length) {
    throw new InputError(name === "weights" ? "graph.weightCount" : "graph.personalizationCount", {
      got: values.length,
      wanted: length,
    });
  }
  for (let at = 0; at < length; at++) {
    if (Number.isFinite(values[at]) && values[at] >= 0) continue;
    throw new InputError("graph.badWeight", { list: name, at, value: String(values[at]) });
  }
}
