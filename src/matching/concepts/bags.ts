import type { Pool, PooledSentence } from "./pool.ts";

/** The distinct terms of some sentences, with how often the first article's (`a`) and the second's (`b`) hold each. */
export interface Bag {
  readonly terms: readonly number[];
  readonly a: readonly number[];
  readonly b: readonly number[];
}

/** Makes a function that counts the terms of any of a pool's sentences. */
export function bagMaker(pool: Pool): (sentences: readonly Pick<PooledSentence, "side" | "terms">[]) => Bag {
  const slots = pool.kinds.map(() => -1);
  return (sentences) => {
    const [terms, a, b]: number[][] = [[], [], []];
    for (const sentence of sentences) {
      const counts = sentence.side === 0 ? a : b;
      for (const term of sentence.terms) {
        if (slots[term] < 0) {
          slots[term] = terms.push(term) - 1;
          a.push(0);
          b.push(0);
        }
        counts[slots[term]]++;
      }
    }
    for (const term of terms) slots[term] = -1;
    return { terms, a, b };
  };
}

/** The TF-IDF cosine of every two bags, as a square matrix with ones on its diagonal. */
export function cosines(bags: readonly Bag[], { rarities }: Pool): Float32Array {
  const size = bags.length;
  const products = new Float32Array(size * size);
  // Each term's earlier bags are a linked list, so only bags that share a term ever meet.
  const latest = rarities.map(() => -1);
  const [earlier, owners, weights]: number[][] = [[], [], []];
  for (let row = 0; row < size; row++) {
    const { terms, a, b } = bags[row];
    let squares = 0;
    for (let at = 0; at < terms.length; at++) squares += ((a[at] + b[at]) * rarities[terms[at]]) ** 2;
    const scale = 1 / (Math.sqrt(squares) || 1);
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at];
      const weight = (a[at] + b[at]) * rarities[term] * scale;
      for (let entry = latest[term]; entry >= 0; entry = earlier[entry])
        products[row * size + owners[entry]] += weight * weights[entry];
      earlier.push(latest[term]);
      owners.push(row);
      latest[term] = weights.push(weight) - 1;
    }
    for (let col = 0; col < row; col++) products[col * size + row] = products[row * size + col];
    products[row * size + row] = 1;
  }
  return products;
}
