import { FEWEST_DOCUMENTS } from "../../../topics/views/statistics/movement.ts";
import type { Series } from "../../../topics/views/statistics/shares.ts";

/** Fewer documents than this give no share or mean to rely on. */
export const FIRM_SIZE = 10;

export interface Bar {
  /** From 0 to 1. */
  readonly height: number;
  /** It rests on few documents. */
  readonly isFaint: boolean;
  /** The height that the mix of groups alone would give it. */
  readonly expected?: number;
}

/**
 * A topic's share of each period as a bar, with none for a period without documents. Only well-founded shares set
 * the scale, and no single document raises a bar by more than a third of it.
 */
export function barsOf({ sizes, totals }: Series, expected?: readonly number[]): (Bar | undefined)[] {
  const shares = sizes.map((size, at) => size / (totals[at] || 1));
  const isFirm = (at: number) => sizes[at] >= FEWEST_DOCUMENTS && totals[at] >= FIRM_SIZE;
  const top = Math.max(0, ...shares.filter((_, at) => isFirm(at))) || Math.max(...shares) || 1;
  return shares.map((share, at) =>
    totals[at] > 0
      ? {
          height: Math.min(1, share / top, sizes[at] / FEWEST_DOCUMENTS),
          isFaint: !isFirm(at),
          expected: expected && Math.min(1, expected[at] / totals[at] / top),
        }
      : undefined,
  );
}
