import { z } from "zod";
import type { Matrix } from "../core/matrix.ts";
import { parseOptions, runOptions } from "../core/options.ts";
import type { Vectors } from "../core/vectors.ts";
import { fuzzyGraph } from "./fuzzy-graph.ts";
import { nearestNeighbours } from "./nearest-neighbours.ts";
import { layOut, MAX_DIMENSIONS } from "./umap-layout.ts";

const umapOptions = z.strictObject({
  dimensions: z.int().min(1).max(MAX_DIMENSIONS).default(5),
  /** Counts the point itself, as umap-learn does. */
  neighbours: z.int().min(2).default(15),
  minDistance: z.number().min(0).max(1).default(0),
  /** 500 up to 10,000 points and 200 beyond, by default. */
  epochs: z.int().min(1).optional(),
  ...runOptions,
});

export type UmapOptions = z.input<typeof umapOptions>;

/** Places vectors in a few dimensions so that neighbours by cosine stay together (McInnes et al., 2018). */
export async function umap(vectors: Vectors, options: UmapOptions = {}): Promise<Matrix> {
  const { dimensions, neighbours, minDistance, epochs, ...run } = parseOptions(umapOptions, options);
  const graph = fuzzyGraph(await nearestNeighbours(vectors, { k: neighbours - 1, ...run }));
  return layOut(
    graph,
    { dimensions, minDistance, epochs: epochs ?? (vectors.rows > 10_000 ? 200 : 500) },
    run,
  );
}
