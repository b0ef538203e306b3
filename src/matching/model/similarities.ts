import { KIND } from "../concepts/article.ts";
import type { Bag } from "../concepts/bags.ts";
import type { Pool } from "../concepts/pool.ts";

const K1 = 1.5;
const ALL_KINDS = Object.values(KIND);

/** The paper's five similarities of a bag's two sides: TF-IDF cosine, TF cosine, BM25, Jaccard and Ochiai. */
export function termSimilarities({ terms, a, b }: Bag, { rarities }: Pool): number[] {
  let [product, squaresA, squaresB, tfProduct, tfSquaresA, tfSquaresB] = [0, 0, 0, 0, 0, 0];
  let [shared, sizeA, sizeB, lengthA, lengthB, aInB, bInA, aInA, bInB] = [0, 0, 0, 0, 0, 0, 0, 0, 0];
  for (let at = 0; at < terms.length; at++) {
    const x = a[at];
    const y = b[at];
    const idf = rarities[terms[at]];
    const saturatedX = (idf * x) / (x + K1);
    const saturatedY = (idf * y) / (y + K1);
    if (x > 0) {
      squaresA += (x * idf) ** 2;
      tfSquaresA += x * x;
      sizeA++;
      lengthA += x;
      aInA += x * saturatedX;
    }
    if (y > 0) {
      squaresB += (y * idf) ** 2;
      tfSquaresB += y * y;
      sizeB++;
      lengthB += y;
      bInB += y * saturatedY;
    }
    if (x > 0 && y > 0) {
      product += x * y * idf * idf;
      tfProduct += x * y;
      shared++;
      aInB += x * saturatedY;
      bInA += y * saturatedX;
    }
  }
  if (product === 0) return [0, 0, 0, 0, 0];
  // As in Liu et al.'s code, the shorter side is the query, as a share of what the longer scores against itself.
  const bm25 = lengthA < lengthB ? aInB / bInB : bInA / aInA;
  return [
    product / Math.sqrt(squaresA * squaresB),
    tfProduct / Math.sqrt(tfSquaresA * tfSquaresB),
    Math.min(1, bm25),
    shared / terms.length,
    shared / Math.sqrt(sizeA * sizeB),
  ];
}

/** How much of some kinds of term each side holds, and both do, by rarity. */
export class Overlap {
  a = 0;
  b = 0;
  shared = 0;

  add(weight: number, inA: boolean, inB: boolean): void {
    if (inA) this.a += weight;
    if (inB) this.b += weight;
    if (inA && inB) this.shared += weight;
  }

  /** The share of the poorer side that the other confirms. */
  get agreement(): number {
    return this.shared / (Math.min(this.a, this.b) || 1);
  }

  /** Grows with what even the poorer side says and the other does not. Silence on one side is no conflict. */
  get conflict(): number {
    return Math.log1p(Math.max(0, Math.min(this.a, this.b) - this.shared) / 10);
  }

  get support(): number {
    return Math.log1p(this.shared / 10);
  }
}

/** An overlap for each `KIND` of term. */
export function overlapsByKind({ terms, a, b }: Bag, { kinds, rarities }: Pool): Overlap[] {
  const overlaps = ALL_KINDS.map(() => new Overlap());
  for (let at = 0; at < terms.length; at++)
    overlaps[kinds[terms[at]]].add(rarities[terms[at]], a[at] > 0, b[at] > 0);
  return overlaps;
}

/** A measure of each article, in a form that does not tell which came first. */
export const ordered = (x: number, y: number) => (x < y ? [x, y] : [y, x]);
