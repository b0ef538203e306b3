export interface Place {
  readonly start: number;
  readonly end: number;
}

export const KIND = { word: 0, name: 1, number: 2, day: 3, year: 4, weekday: 5 };

/** An article's distinct words, numbers and dates, as parallel arrays in the order of their keys. */
export interface Terms {
  /** The hash that a term shares with its other spellings, in any article. */
  readonly keys: readonly number[];
  readonly kinds: readonly number[];
  readonly counts: readonly number[];
  /** The token at which it is first mentioned. */
  readonly firsts: readonly number[];
  /** Its inverse document frequency, by the built-in tables. */
  readonly rarities: readonly number[];
  /** How much it says of what the article reports: more if it is rare, and is mentioned early and often. */
  readonly weights: readonly number[];
}

/** A sparse vector of unit length. */
export type Weighted = Pick<Terms, "keys" | "weights">;

export function toUnitLength(weights: readonly number[]): number[] {
  const length = Math.sqrt(weights.reduce((total, weight) => total + weight * weight, 0));
  return weights.map((weight) => weight / length);
}

/** Fewer than so many terms fit beside a key of 30 bits in one float. */
const MOST_TERMS = 2 ** 22;

/** The rows of some keys, in the keys' order. Sorting plain floats is several times faster than comparing. */
export function orderOfKeys(keys: readonly number[]): number[] {
  const packed = new Float64Array(keys.length);
  for (let row = 0; row < keys.length; row++) packed[row] = keys[row] * MOST_TERMS + row;
  packed.sort();
  return keys.map((_, at) => packed[at] - Math.floor(packed[at] / MOST_TERMS) * MOST_TERMS);
}

export function pickTerms(terms: Terms, rows: readonly number[]): Terms {
  const pick = (column: readonly number[]) => rows.map((row) => column[row]);
  return {
    keys: pick(terms.keys),
    kinds: pick(terms.kinds),
    counts: pick(terms.counts),
    firsts: pick(terms.firsts),
    rarities: pick(terms.rarities),
    weights: pick(terms.weights),
  };
}

/** Calls `visit` with the two rows of each key that is in both sorted lists. */
export function forEachShared(
  a: ArrayLike<number>,
  b: ArrayLike<number>,
  visit: (inA: number, inB: number) => void,
): void {
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) visit(i++, j++);
    else if (a[i] < b[j]) i++;
    else j++;
  }
}
