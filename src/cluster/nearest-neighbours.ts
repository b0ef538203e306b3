import { z } from "zod";
import { checkMatrix } from "../core/matrix.ts";
import { parseOptions, runOptions } from "../core/options.ts";
import { isSparse, unitRows, type Vectors } from "../core/vectors.ts";
import { findNeighbours, type Neighbours } from "./neighbour-search.ts";

const neighbourOptions = z.strictObject({
  k: z.int().min(1).default(15),
  /** Compare all pairs, however many there are. */
  exact: z.boolean().default(false),
  ...runOptions,
});

export type NeighbourOptions = z.input<typeof neighbourOptions>;

/** Each vector's `k` nearest others by cosine. Among 25,000 or more dense vectors, about 97% are the true ones. */
export async function nearestNeighbours(
  vectors: Vectors,
  options: NeighbourOptions = {},
): Promise<Neighbours> {
  const { k, ...run } = parseOptions(neighbourOptions, options);
  if (!isSparse(vectors)) checkMatrix(vectors);
  return findNeighbours(unitRows(vectors), k, run);
}
