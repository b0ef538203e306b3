import { multiplyVectors } from "../../compute/products.ts";
import { type Matrix, rowOf, scaleColumns, zeros } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import { addToColumn, unitRows, type Vectors } from "../../core/vectors.ts";
import type { Encoder } from "../../encoders/encoder.ts";
import { squaredColumnLengths } from "./affinity.ts";

/** How some texts fit the topics. */
export interface Fits {
  /** A row a text, a column a topic, on the scale that fitting uses. */
  readonly affinities: Matrix;
  cosineOf(row: number, topic: number): number;
  /** Whether a text is near enough to a topic to have it. */
  isNear(row: number, topic: number): boolean;
  readonly vectors?: Vectors;
}

/** Where the topics lie among an encoder's vectors. */
export interface Space {
  readonly encoder: Encoder;
  /** The sum of each topic's unit vectors, a column a topic. */
  readonly sums: Matrix;
  /** A text whose cosine to every centre is below this has no topic. */
  readonly floor: number;
}

/** The floor lies under the cosines of all but this share of the fitted documents, less a margin for new ones. */
const FLOOR_QUANTILE = 0.02;
const MARGIN = 0.1;

export async function centresOf(
  encoder: Encoder,
  vectors: Vectors,
  labels: Int32Array,
  topics: number,
): Promise<Space> {
  const space = including({ encoder, sums: zeros(vectors.cols, 0), floor: 0 }, vectors, labels, topics);
  const { cols, data } = await cosinesOf(space, vectors, {});
  const own = Float32Array.from(labels, (label, row) => data[row * cols + label])
    .filter((_, row) => labels[row] >= 0)
    .sort();
  // The margin is a share of the way to 1, since some encoders give all texts high cosines.
  const low = own[Math.floor(FLOOR_QUANTILE * own.length)];
  return { ...space, floor: Math.min(low - MARGIN * (1 - low), 1 - MARGIN) };
}

/** A space that has also learnt from these vectors, whose labels are below `topics`. */
export function including(space: Space, vectors: Vectors, labels: Int32Array, topics: number): Space {
  const sums = zeros(space.sums.rows, topics);
  for (let row = 0; row < sums.rows; row++) rowOf(sums, row).set(rowOf(space.sums, row));
  const units = unitRows(vectors);
  for (const [row, label] of labels.entries()) addToColumn(units, row, 1, sums, label);
  return { ...space, sums };
}

/** Each vector's cosine to each topic's centre. */
export async function cosinesOf({ sums }: Space, vectors: Vectors, run: RunOptions): Promise<Matrix> {
  const scales = squaredColumnLengths(sums).map((square) => 1 / (Math.sqrt(square) || 1));
  return scaleColumns(await multiplyVectors(unitRows(vectors), sums, run), scales);
}
