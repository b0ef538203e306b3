import { topIndices } from "../../core/arrays.ts";
import { type Terms, toUnitLength, type Weighted } from "../articles/terms.ts";

const LEADING_TERMS = 24;
/** How many articles on either side of it an article meets under each term. This keeps the search linear. */
const REACH = 40;

/** An article's weightiest terms. */
export function leadingTerms({ keys, weights }: Terms): Weighted {
  const terms = topIndices(weights, LEADING_TERMS);
  // Rounded, they take little room in a saved feed.
  const shares = toUnitLength(terms.map((term) => weights[term])).map(
    (share) => Math.ceil(1000 * share) / 1000,
  );
  return { keys: terms.map((term) => keys[term]), weights: shares };
}

/** The `count` nearest others of an article, nearest first, among those that `fits` allows. */
export type NeighbourFinder = (row: number, count: number, fits: (other: number) => boolean) => number[];

/** Articles meet only under their leading terms, and only in nearby rows, so they should be in the order of their dates. */
export function neighbourFinder(articles: readonly Weighted[]): NeighbourFinder {
  const lists = new Map<number, { rows: number[]; weights: number[] }>();
  const entries = articles.map(({ keys, weights }, row) =>
    keys.map((key, at) => {
      const list = lists.get(key) ?? { rows: [], weights: [] };
      if (list.rows.length === 0) lists.set(key, list);
      list.weights.push(weights[at]);
      return { list, place: list.rows.push(row) - 1 };
    }),
  );
  const cosines = new Float64Array(articles.length);
  return (row, count, fits) => {
    const met: number[] = [];
    for (const { list, place } of entries[row]) {
      const { rows, weights } = list;
      const end = Math.min(rows.length, place + REACH + 1);
      for (let at = Math.max(0, place - REACH); at < end; at++) {
        if (cosines[rows[at]] === 0) met.push(rows[at]);
        cosines[rows[at]] += weights[place] * weights[at];
      }
    }
    const nearest: number[] = [];
    for (const other of met) {
      let at = nearest.length;
      while (at > 0 && cosines[other] > cosines[nearest[at - 1]]) at--;
      if (at === count || other === row || !fits(other)) continue;
      nearest.splice(at, 0, other);
      if (nearest.length > count) nearest.pop();
    }
    for (const other of met) cosines[other] = 0;
    return nearest;
  };
}
