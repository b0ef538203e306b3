/** Two whole articles side by side. Only their shared terms are visited: an article's own totals are kept. */
import { type Article, LEAD } from "../articles/article.ts";
import { forEachShared, KIND, type Terms } from "../articles/terms.ts";
import { Products } from "./similarities.ts";

/** So many tokens are about a headline. */
const HEADLINE = 8;

/** Sums over those terms of an article that another has too. Against itself, they are its totals. */
export class Sums {
  readonly all = new Products();
  /** Of the terms that both lead with. */
  readonly leads = new Products();
  /** Rarities: by `KIND`, of what it leads with, and of the names that both lead with. */
  readonly byKind = [0, 0, 0, 0, 0, 0];
  lead = 0;
  leadNames = 0;
  namesInLeads = 0;
  /** Weights: of all terms, of its names (squared), and of the names and other words in its headline. */
  weight = 0;
  nameWeight = 0;
  headlineNames = 0;
  headlineWords = 0;
  /** Products of the two articles' weights: in all, of names, of other words, and the largest two. */
  product = 0;
  nameProduct = 0;
  wordProduct = 0;
  largest = 0;
  second = 0;

  add(own: Terms, term: number, other: Terms, otherTerm: number): void {
    const kind = own.kinds[term];
    const rarity = own.rarities[term];
    const weight = own.weights[term];
    const product = weight * other.weights[otherTerm];
    const isName = kind === KIND.name;
    this.all.add(own.counts[term], other.counts[otherTerm], rarity);
    this.byKind[kind] += rarity;
    this.weight += weight;
    this.product += product;
    this.second = Math.max(this.second, Math.min(this.largest, product));
    this.largest = Math.max(this.largest, product);
    if (isName) {
      this.nameWeight += weight * weight;
      this.nameProduct += product;
    } else if (kind === KIND.word) this.wordProduct += product;

    if (own.firsts[term] >= LEAD) return;
    this.lead += rarity;
    if (isName) this.leadNames += rarity;
    if (own.firsts[term] < HEADLINE && isName) this.headlineNames += weight;
    else if (own.firsts[term] < HEADLINE) this.headlineWords += weight;
    if (other.firsts[otherTerm] >= LEAD) return;
    this.leads.add(1, 1, rarity);
    if (isName) this.namesInLeads += rarity;
  }
}

export interface Side {
  readonly article: Article;
  readonly total: Sums;
  readonly shared: Sums;
}

export type Comparison = readonly [Side, Side];

const totals = new WeakMap<Terms, Sums>();

function totalOf(terms: Terms): Sums {
  let total = totals.get(terms);
  if (!total) {
    total = new Sums();
    for (let term = 0; term < terms.keys.length; term++) total.add(terms, term, terms, term);
    totals.set(terms, total);
  }
  return total;
}

export function compare(a: Article, b: Article): Comparison {
  const [ofA, ofB] = [new Sums(), new Sums()];
  forEachShared(a.terms.keys, b.terms.keys, (inA, inB) => {
    ofA.add(a.terms, inA, b.terms, inB);
    ofB.add(b.terms, inB, a.terms, inA);
  });
  return [
    { article: a, total: totalOf(a.terms), shared: ofA },
    { article: b, total: totalOf(b.terms), shared: ofB },
  ];
}
