/** How a figure compares with that of the other documents: null unless the gap is beyond chance. */
export type Difference = "higher" | "lower" | null;

export interface Comparison {
  /** Positive where the figure is above that of the others. */
  readonly gap: number;
  /** The p-value, or NaN where there is nothing to compare. */
  readonly chance: number;
}

const FALSE_DISCOVERIES = 0.05;

/** Judges comparisons together (Benjamini and Hochberg, 1995), since among many some look large by chance. */
export function beyondChance(comparisons: readonly Comparison[]): Difference[] {
  const chances = Float64Array.from(comparisons, ({ chance }) => chance)
    .filter((chance) => chance >= 0)
    .sort();
  const limit = chances.findLast((chance, at) => chance <= (FALSE_DISCOVERIES * (at + 1)) / chances.length);
  return comparisons.map(({ gap, chance }) =>
    limit !== undefined && chance <= limit ? (gap > 0 ? "higher" : "lower") : null,
  );
}
