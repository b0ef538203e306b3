/** What the network sees of two whole articles. Saved matchers rely on the order. */
import { dot } from "../../core/matrix.ts";
import type { Article } from "../articles/article.ts";
import { daysBetween } from "../articles/dates.ts";
import { forEachShared } from "../articles/terms.ts";
import type { Comparison, Sums } from "./comparison.ts";
import type { Design } from "./matcher.ts";
import { fiveSimilarities, Overlap } from "./similarities.ts";

type Measure = (sums: Sums) => number;

/** Each group of features, with its width and the parts of a design that call for it. */
const GROUPS: readonly [width: number, isIn: (design: Design) => boolean, add: typeof addFacts][] = [
  [5, ({ whole }) => whole, addSimilarities],
  [38, ({ whole, facts }) => whole && facts, addFacts],
  [11, ({ whole, focus }) => whole && focus, addFocus],
  [2, ({ whole, meaning }) => whole && meaning, addMeaning],
];

export const wholeWidth = (design: Design) =>
  GROUPS.reduce((total, [width, isIn]) => total + (isIn(design) ? width : 0), 0);

export function wholeFeatures(comparison: Comparison, design: Design): number[] {
  const features: number[] = [];
  for (const [, isIn, add] of GROUPS) if (isIn(design)) add(features, comparison);
  return features;
}

function addSimilarities(features: number[], [a, b]: Comparison): void {
  features.push(...fiveSimilarities(a.total.all, b.total.all, a.shared.all, b.shared.all));
}

/** How far the articles agree in names, numbers and dates, and in what they lead with. */
function addFacts(features: number[], comparison: Comparison): void {
  const [a, b] = comparison;
  for (let kind = 0; kind < a.total.byKind.length; kind++) {
    const { agreement, conflict, support } = overlapOf(comparison, ({ byKind }) => byKind[kind]);
    features.push(agreement, conflict, support);
  }
  const leads = fiveSimilarities(a.total.leads, b.total.leads, a.shared.leads, b.shared.leads);
  const leadNames = overlapOf(comparison, ({ namesInLeads }) => namesInLeads);
  features.push(leads[0], leads[4], leadNames.agreement, leadNames.conflict);
  addCoverage(features, comparison, ({ weight }) => weight);
  addCoverage(features, comparison, ({ nameWeight }) => nameWeight);
  addCoverage(features, comparison, ({ lead }) => lead);
  addCoverage(features, comparison, ({ leadNames }) => leadNames);

  // Shared runs of two terms tell of a shared source, and mend names that were cut apart.
  const pairs = new Overlap(a.article.pairs.length, b.article.pairs.length);
  forEachShared(a.article.pairs, b.article.pairs, () => pairs.shared++);
  features.push(Math.sqrt(pairs.agreement), pairs.support);
  addDateGaps(features, a.article, b.article);
  features.push(
    Math.log1p(Math.min(a.total.all.terms, b.total.all.terms)) / 5,
    Math.min(a.article.chinese, b.article.chinese),
  );
}

/** Who and what apart: two stories about one politician share names, and two earthquakes share words. */
function addFocus(features: number[], comparison: Comparison): void {
  const [a, b] = comparison;
  const names = rootCosine(comparison, ({ nameProduct }) => nameProduct);
  const words = rootCosine(comparison, ({ wordProduct }) => wordProduct);
  features.push(
    rootCosine(comparison, ({ product }) => product),
    rootCosine(comparison, ({ product, largest, second }) => Math.max(0, product - largest - second)),
    names,
    words,
    Math.min(names, words),
    Math.log1p(a.shared.all.terms) / 2,
    Math.log1p(Math.max(a.total.all.terms, b.total.all.terms)) / 5,
  );
  addCoverage(features, comparison, ({ headlineNames }) => headlineNames);
  addCoverage(features, comparison, ({ headlineWords }) => headlineWords);
}

/** Words that are not the same may still be near, in their vectors or their spelling. */
function addMeaning(features: number[], [a, b]: Comparison): void {
  const [x, y] = [a.article.roots, b.article.roots];
  let roots = 0;
  forEachShared(x.keys, y.keys, (inX, inY) => {
    roots += x.weights[inX] * y.weights[inY];
  });
  features.push(dot(a.article.meaning, b.article.meaning), Math.sqrt(roots));
}

/** The root spreads out the low cosines, among which most doubtful pairs lie. */
function rootCosine([a, b]: Comparison, of: Measure): number {
  const scale = Math.sqrt(of(a.total) * of(b.total));
  return scale > 0 ? Math.sqrt(Math.min(1, (of(a.shared) + of(b.shared)) / 2 / scale)) : 0;
}

/** The articles may differ on whether a word is a name, so the one that finds more shared is believed. */
const overlapOf = ([a, b]: Comparison, of: Measure) =>
  new Overlap(of(a.total), of(b.total), Math.max(of(a.shared), of(b.shared)));

/** The share of each article that the other mentions, the lesser first. */
function addCoverage(features: number[], [a, b]: Comparison, of: Measure): void {
  const ofA = of(a.shared) / (of(a.total) || 1);
  const ofB = of(b.shared) / (of(b.total) || 1);
  features.push(Math.min(ofA, ofB), Math.max(ofA, ofB));
}

/** The first day and the latest year that a text names are most often its own. */
function addDateGaps(features: number[], a: Article, b: Article): void {
  const [x, y] = [datesOf(a), datesOf(b)];
  const nearness = (gap: number, scale: number) => 2 * Math.exp(-gap / scale) - 1;
  const firstGap = daysBetween(x.firstDay, y.firstDay);
  if (x.firstDay < 0 || y.firstDay < 0) features.push(0, 0, 0);
  else features.push(nearness(firstGap, 3), nearness(firstGap, 20), nearness(daysBetween(x.day, y.day), 3));
  features.push(x.year < 0 || y.year < 0 ? 0 : nearness(Math.abs(x.year - y.year), 1));
}

/** The first day, and the latest day and year; -1 for none. */
function datesOf({ dates }: Article) {
  const found = { firstDay: -1, day: -1, year: -1, weekday: -1 };
  for (const { kind, value } of dates) {
    if (kind === "day" && found.firstDay < 0) found.firstDay = value;
    found[kind] = Math.max(found[kind], value);
  }
  return found;
}
