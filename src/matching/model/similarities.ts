import type { Bag } from "../concepts/bags.ts";
import type { Pool } from "../concepts/pool.ts";
import { KIND } from "../concepts/terms.ts";

const K1 = 1.5;
const KINDS = Object.keys(KIND).length;

/** The paper's five similarities of a bag's two sides: TF-IDF cosine, TF cosine, BM25, Jaccard and Ochiai. */
export function termSimilarities({ terms, a, b }: Bag, { rarities }: Pool): number[] {
  let [product, squaresA, squaresB, tfProduct, tfSquaresA, tfSquaresB] = [0, 0, 0, 0, 0, 0];
  let [sizeA, sizeB, lengthA, lengthB, aInB, bInA, aInA, bInB] = [0, 0, 0, 0, 0, 0, 0, 0];
  for (let at = 0; at < terms.length; at++) {
    const x = a[at];
    const y = b[at];
    const idf = rarities[terms[at]];
    const saturatedX = (idf * x) / (x + K1);
    const saturatedY = (idf * y) / (y + K1);
    squaresA += (x * idf) ** 2;
    squaresB += (y * idf) ** 2;
    product += x * y * idf * idf;
    tfSquaresA += x * x;
    tfSquaresB += y * y;
    tfProduct += x * y;
    sizeA += +(x > 0);
    sizeB += +(y > 0);
    lengthA += x;
    lengthB += y;
    aInA += x * saturatedX;
    aInB += x * saturatedY;
    bInA += y * saturatedX;
    bInB += y * saturatedY;
  }
  if (product === 0) return [0, 0, 0, 0, 0];
  const shared = sizeA + sizeB - terms.length;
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
  const overlaps: Overlap[] = [];
  while (overlaps.length < KINDS) overlaps.push(new Overlap());
  for (let at = 0; at < terms.length; at++)
    overlaps[kinds[terms[at]]].add(rarities[terms[at]], a[at] > 0, b[at] > 0);
  return overlaps;
}

/** A measure of each article, in a form that does not tell which came first. */
export const ordered = (x: number, y: number) => (x < y ? [x, y] : [y, x]);
