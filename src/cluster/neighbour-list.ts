import { sharedFloats, sharedInts } from "../core/shared.ts";

/** Each row's `k` most similar other rows, most similar first, in row-major order. */
export interface Neighbours {
  readonly rows: number;
  readonly k: number;
  readonly indices: Int32Array;
  /** Cosines. */
  readonly similarities: Float32Array;
}

export const STAGE = "Finding neighbours";

export function noNeighbours(rows: number, k: number): Neighbours {
  return { rows, k, indices: sharedInts(rows * k), similarities: sharedFloats(rows * k).fill(-Infinity) };
}

/** The similarity that a row's next candidate must beat. */
export const floorOf = ({ k, similarities }: Neighbours, row: number) => similarities[(row + 1) * k - 1];

/** Puts a candidate in a row's sorted list. Returns the new floor. */
export function insert(
  { k, indices, similarities }: Neighbours,
  row: number,
  index: number,
  similarity: number,
): number {
  const first = row * k;
  let at = first + k - 1;
  for (; at > first && similarities[at - 1] < similarity; at--) {
    similarities[at] = similarities[at - 1];
    indices[at] = indices[at - 1];
  }
  similarities[at] = similarity;
  indices[at] = index;
  return similarities[first + k - 1];
}
