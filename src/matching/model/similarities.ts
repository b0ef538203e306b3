import { KIND } from "../articles/terms.ts";
import type { Bag } from "../concepts/bags.ts";
import type { Pool } from "../concepts/pool.ts";

const K1 = 1.5;

/** Sums over the terms that one text shares with another, or with itself. */
export class Products {
  terms = 0;
  tokens = 0;
  tf = 0;
  tfidf = 0;
  bm25 = 0;

  add(count: number, otherCount: number, rarity: number): void {
    this.terms++;
    this.tokens += count;
    this.tf += count * otherCount;
    this.tfidf += count * otherCount * rarity * rarity;
    this.bm25 += (count * rarity * otherCount) / (otherCount + K1);
  }
}

/** The paper's five similarities: TF-IDF cosine, TF cosine, BM25, Jaccard and Ochiai. */
export function fiveSimilarities(a: Products, b: Products, aInB: Products, bInA: Products): number[] {
  if (aInB.terms === 0) return [0, 0, 0, 0, 0];
  // As in Liu et al.'s code, the shorter side is the query, as a share of what the longer scores against itself.
  const bm25 = a.tokens < b.tokens ? aInB.bm25 / b.bm25 : bInA.bm25 / a.bm25;
  return [
    aInB.tfidf / Math.sqrt(a.tfidf * b.tfidf),
    aInB.tf / Math.sqrt(a.tf * b.tf),
    Math.min(1, bm25),
    aInB.terms / (a.terms + b.terms - aInB.terms),
    aInB.terms / Math.sqrt(a.terms * b.terms),
  ];
}

/** The five similarities of a bag's two sides. */
export function termSimilarities({ terms, a, b }: Bag, { rarities }: Pool): number[] {
  const [ofA, ofB, aInB, bInA] = [new Products(), new Products(), new Products(), new Products()];
  for (let at = 0; at < terms.length; at++) {
    const rarity = rarities[terms[at]];
    if (a[at] > 0) ofA.add(a[at], a[at], rarity);
    if (b[at] > 0) ofB.add(b[at], b[at], rarity);
    if (a[at] === 0 || b[at] === 0) continue;
    aInB.add(a[at], b[at], rarity);
    bInA.add(b[at], a[at], rarity);
  }
  return fiveSimilarities(ofA, ofB, aInB, bInA);
}

/** How much of some kind of term each side holds, and both do, by rarity. */
export class Overlap {
  a: number;
  b: number;
  shared: number;

  constructor(a = 0, b = 0, shared = 0) {
    this.a = a;
    this.b = b;
    this.shared = shared;
  }

  add(weight: number, inA: boolean, inB: boolean): void {
    if (inA) this.a += weight;
    if (inB) this.b += weight;
    if (inA && inB) this.shared += weight;
  }

  /** The share of the poorer side that the other confirms. */
  get agreement(): number {
    return Math.min(1, this.shared / (Math.min(this.a, this.b) || 1));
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
  const overlaps = Object.values(KIND).map(() => new Overlap());
  for (let at = 0; at < terms.length; at++)
    overlaps[kinds[terms[at]]].add(rarities[terms[at]], a[at] > 0, b[at] > 0);
  return overlaps;
}

/** A measure of each article, in a form that does not tell which came first. */
export const ordered = (x: number, y: number) => (x < y ? [x, y] : [y, x]);
