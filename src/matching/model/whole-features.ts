import type { Article } from "../concepts/article.ts";
import { type Bag, bagMaker } from "../concepts/bags.ts";
import { daysBetween } from "../concepts/dates.ts";
import type { Pool } from "../concepts/pool.ts";
import { KIND } from "../concepts/terms.ts";
import { Overlap, ordered, overlapsByKind, termSimilarities } from "./similarities.ts";

/** So many terms are about a news article's first paragraph. */
const LEAD_TERMS = 40;

/** How far the whole articles agree in names, numbers and dates, and in what they lead with. */
export function wholeFacts(all: Bag, pool: Pool): number[] {
  const [a, b] = pool.articles;
  const byKind = overlapsByKind(all, pool);
  const leadBag = bagMaker(pool)([
    { side: 0, from: 0, to: Math.min(LEAD_TERMS, a.tokens.length) },
    { side: 1, from: a.tokens.length, to: a.tokens.length + Math.min(LEAD_TERMS, b.tokens.length) },
  ]);
  const leadNames = overlapsByKind(leadBag, pool)[KIND.name];
  const [leadCosine, , , , leadOchiai] = termSimilarities(leadBag, pool);
  return [
    ...byKind.flatMap(({ agreement, conflict, support }) => [agreement, conflict, support]),
    leadCosine,
    leadOchiai,
    leadNames.agreement,
    leadNames.conflict,
    ...coverages(pool, leadBag),
    ...wordPairs(pool),
    ...dateGaps(a, b),
    Math.log1p(Math.min(a.terms.keys.length, b.terms.keys.length)) / 5,
    Math.min(a.chinese, b.chinese),
  ];
}

/** How much of what each article ranks high, and of what it leads with, the other mentions: of all terms, and of names. */
function coverages({ held, ranks, kinds, rarities }: Pool, lead: Bag): number[] {
  const [a, b] = [lead.a, lead.b].map((inLead, side) => {
    const [ranked, rankedNames, leading, leadingNames] = [0, 1, 2, 3].map(() => new Overlap());
    const other = held[1 - side];
    for (let term = 0; term < other.length; term++) {
      const weight = ranks[side][term] * rarities[term];
      ranked.add(weight, true, other[term] >= 0);
      if (kinds[term] === KIND.name) rankedNames.add(weight ** 2, true, other[term] >= 0);
    }
    for (const [at, term] of lead.terms.entries()) {
      if (inLead[at] === 0) continue;
      leading.add(rarities[term], true, other[term] >= 0);
      if (kinds[term] === KIND.name) leadingNames.add(rarities[term], true, other[term] >= 0);
    }
    return [ranked, rankedNames, leading, leadingNames].map(({ a: total, shared }) => shared / (total || 1));
  });
  return a.flatMap((share, at) => ordered(share, b[at]));
}

/** Shared runs of two terms tell of a shared source, and mend names that were cut apart. */
function wordPairs({ sentences, tokens, kinds }: Pool): number[] {
  const sides = new Map<number, number>();
  for (const { side, from, to } of sentences) {
    for (let at = from + 1; at < to; at++) {
      const key = tokens[at - 1] * kinds.length + tokens[at];
      sides.set(key, (sides.get(key) ?? 0) | (1 << side));
    }
  }
  const overlap = new Overlap();
  for (const held of sides.values()) overlap.add(1, held !== 2, held !== 1);
  return [Math.sqrt(overlap.agreement), overlap.support];
}

/** The first day and the latest year that a text names are most often its own. */
function dateGaps(a: Article, b: Article): number[] {
  const valuesOf = (kind: string) =>
    [a, b].map(({ dates }) => dates.filter((date) => date.kind === kind).map(({ value }) => value));
  const [days, years] = [valuesOf("day"), valuesOf("year")];
  const latest = (values: number[]) => values.reduce((x, y) => Math.max(x, y));
  const signed = ([x, y]: number[][], gapOf: (x: number[], y: number[]) => number, scale: number) =>
    x.length > 0 && y.length > 0 ? 2 * Math.exp(-gapOf(x, y) / scale) - 1 : 0;
  return [
    signed(days, ([x], [y]) => daysBetween(x, y), 3),
    signed(days, ([x], [y]) => daysBetween(x, y), 20),
    signed(days, (x, y) => daysBetween(latest(x), latest(y)), 3),
    signed(years, (x, y) => Math.abs(latest(x) - latest(y)), 1),
  ];
}
