import { filledTensor } from "../../../compute/gradients/network.ts";
import { integerTensor } from "../../../compute/graph.ts";
import type { Feeds } from "../../../compute/onnx.ts";
import { range } from "../../../core/arrays.ts";
import type { Architecture } from "../architecture.ts";
import { distanceBuckets } from "../distances.ts";
import type { Sequence } from "./sequences.ts";

/** Added to a score, it leaves a softmax nothing. */
export const HIDDEN = -1e9;

export interface PlacedToken {
  readonly id: number;
  readonly position: number;
  readonly isSecond: boolean;
}

/** The inputs that choose each token's embeddings. */
export function tokenFeeds({ firstPosition }: Architecture, tokens: readonly PlacedToken[]): Feeds {
  return {
    ids: integerTensor(tokens.map(({ id }) => id)),
    positions: integerTensor(tokens.map(({ position }) => firstPosition + position)),
    segments: integerTensor(tokens.map(({ isSecond }) => +isSecond)),
    first: integerTensor([0]),
  };
}

/**
 * The inputs for a batch without padding. Tokens stand end to end for every layer but attention, for which several
 * sequences share each row of a grid, under a mask. That leaves few of its slots empty.
 */
export function pack(architecture: Architecture, sequences: readonly Sequence[]): Feeds {
  const { heads, hidden, relativeBias } = architecture;
  const tokens = sequences.flatMap(({ ids, firstLength, blanks = 0 }) =>
    ids.map((id, at) => {
      const blank = at - (ids.length - blanks);
      return { id, position: blank < 0 ? at : firstLength + blank, isSecond: at >= firstLength };
    }),
  );
  const { rows, width, seats } = seat(sequences.map(({ ids }) => ids.length));
  const fromTokens = new Int32Array(rows * heads * width).fill(-1);
  const toSlots = new Int32Array(tokens.length * heads);
  const mask = filledTensor([rows, 1, width, width], HIDDEN);
  let token = 0;
  for (const [index, { ids, firstLength }] of sequences.entries()) {
    const { row, start } = seats[index];
    for (let at = 0; at < ids.length; at++, token++) {
      const line = (row * width + start + at) * width + start;
      mask.data.fill(0, line, line + Math.max(firstLength, tokens[token].position));
      mask.data[line + at] = 0;
      for (let head = 0; head < heads; head++) {
        const slot = (row * heads + head) * width + start + at;
        fromTokens[slot] = token * heads + head;
        toSlots[token * heads + head] = slot;
      }
    }
  }
  return {
    ...tokenFeeds(architecture, tokens),
    fromTokens: integerTensor(fromTokens),
    toSlots: integerTensor(toSlots),
    grid: integerTensor([rows, heads, width, hidden / heads]),
    mask,
    ...(relativeBias && { distances: distanceBuckets(width) }),
  };
}

/** Gives each sequence, longest first, the first row that has room for it. */
function seat(lengths: readonly number[]) {
  const order = range(lengths.length).sort((a, b) => lengths[b] - lengths[a]);
  const width = lengths[order[0]];
  const filled: number[] = [];
  const seats = new Array<{ row: number; start: number }>(lengths.length);
  for (const index of order) {
    const free = filled.findIndex((used) => used + lengths[index] <= width);
    const row = free < 0 ? filled.push(0) - 1 : free;
    seats[index] = { row, start: filled[row] };
    filled[row] += lengths[index];
  }
  return { rows: filled.length, width, seats };
}

/** A row for each sequence, of each token's share in its vector. It leaves out the first `skipped`. */
export function poolingShares(sequences: readonly Sequence[], isMean: boolean, skipped: number) {
  const tokens = sequences.reduce((count, { ids }) => count + ids.length, 0);
  const shares = filledTensor([sequences.length, tokens]);
  let start = 0;
  for (const { ids, firstLength } of sequences) {
    if (isMean) shares.data.fill(1 / (firstLength - skipped), start + skipped, start + firstLength);
    else shares.data[start + skipped] = 1;
    start += tokens + ids.length;
  }
  return shares;
}
