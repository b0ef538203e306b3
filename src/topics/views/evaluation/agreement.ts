import { sum } from "../../../core/arrays.ts";

/**
 * Adjusted mutual information (Vinh, Epps and Bailey, 2010), normalized by the mean entropy as in scikit-learn: 1 for
 * the same partition under any names, and about 0 for unrelated ones.
 */
export function adjustedMutualInformation(first: readonly unknown[], second: readonly unknown[]): number {
  const total = first.length;
  const [rows, columns] = [tally(first), tally(second)];
  const cells = new Map([...rows.keys()].map((label): [unknown, unknown[]] => [label, []]));
  for (const [at, label] of first.entries()) cells.get(label)?.push(second[at]);
  const joint = [...cells.values()].flatMap((labels) => [...tally(labels).values()]);
  if (joint.length === rows.size && joint.length === columns.size) return 1;

  const entropyOf = (sizes: Iterable<number>) =>
    -sum([...sizes].map((n) => (n / total) * Math.log(n / total)));
  const entropies = entropyOf(rows.values()) + entropyOf(columns.values());
  const expected = expectedInformation([...rows.values()], [...columns.values()], total);
  return (entropies - entropyOf(joint) - expected) / (entropies / 2 - expected);
}

function tally<T>(values: readonly T[]): Map<T, number> {
  const counts = new Map<T, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** The mean mutual information of random partitions with these sizes. Groups of one size are worked out once. */
function expectedInformation(rows: readonly number[], columns: readonly number[], total: number): number {
  const logFactorials = new Float64Array(total + 1);
  for (let n = 2; n <= total; n++) logFactorials[n] = logFactorials[n - 1] + Math.log(n);
  const logChoose = (n: number, k: number) => logFactorials[n] - logFactorials[k] - logFactorials[n - k];
  const columnSizes = tally(columns);
  let expected = 0;
  for (const [a, rowsAlike] of tally(rows)) {
    for (const [b, columnsAlike] of columnSizes) {
      for (let both = Math.max(1, a + b - total); both <= Math.min(a, b); both++) {
        const chance = Math.exp(logChoose(a, both) + logChoose(total - a, b - both) - logChoose(total, b));
        expected += rowsAlike * columnsAlike * chance * (both / total) * Math.log((total * both) / (a * b));
      }
    }
  }
  return expected;
}
