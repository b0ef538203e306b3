import type { Pool, PooledSentence } from "./pool.ts";

/** The distinct terms of some sentences, with how often the first article's (`a`) and the second's (`b`) hold each. */
export interface Bag {
  readonly terms: readonly number[];
  readonly a: readonly number[];
  readonly b: readonly number[];
}

/** A pair has many small lists, which take less time to make as plain arrays than as typed ones. */
const filled = (length: number, value: number) => new Array<number>(length).fill(value);

/** Makes a function that counts the terms of any of a pool's sentences. */
export function bagMaker(pool: Pool): (sentences: readonly Omit<PooledSentence, "index">[]) => Bag {
  const {
    tokens,
    kinds: { length },
  } = pool;
  const [terms, a, b, slots] = [filled(length, 0), filled(length, 0), filled(length, 0), filled(length, -1)];
  return (sentences) => {
    let size = 0;
    for (const { side, from, to } of sentences) {
      const counts = side === 0 ? a : b;
      for (let at = from; at < to; at++) {
        const term = tokens[at];
        if (slots[term] < 0) {
          terms[size] = term;
          a[size] = b[size] = 0;
          slots[term] = size++;
        }
        counts[slots[term]]++;
      }
    }
    for (let at = 0; at < size; at++) slots[terms[at]] = -1;
    return { terms: terms.slice(0, size), a: a.slice(0, size), b: b.slice(0, size) };
  };
}

/** The TF-IDF cosine of every two bags, as a square matrix with ones on its diagonal. */
export function cosines(bags: readonly Bag[], { rarities }: Pool): Float32Array {
  const size = bags.length;
  // Each term lists the earlier bags that hold it, so only bags that share a term ever meet.
  const starts = filled(rarities.length + 1, 0);
  for (const { terms } of bags) for (let at = 0; at < terms.length; at++) starts[terms[at] + 1]++;
  for (let term = 0; term < rarities.length; term++) starts[term + 1] += starts[term];
  const ends = starts.slice();
  const owners = new Int32Array(starts[rarities.length]);
  const weights = new Float64Array(owners.length);

  const products = new Float32Array(size * size);
  const sums = new Float64Array(size);
  for (let row = 0; row < size; row++) {
    const { terms, a, b } = bags[row];
    let squares = 0;
    for (let at = 0; at < terms.length; at++) squares += ((a[at] + b[at]) * rarities[terms[at]]) ** 2;
    const scale = 1 / (Math.sqrt(squares) || 1);
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at];
      const weight = (a[at] + b[at]) * rarities[term] * scale;
      const end = ends[term]++;
      for (let entry = starts[term]; entry < end; entry++) sums[owners[entry]] += weight * weights[entry];
      owners[end] = row;
      weights[end] = weight;
    }
    for (let col = 0; col < row; col++) {
      products[row * size + col] = products[col * size + row] = sums[col];
      sums[col] = 0;
    }
    products[row * size + row] = 1;
  }
  return products;
}
