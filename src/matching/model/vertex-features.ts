/** What the network sees at a vertex. Every number is the same whichever article comes first. */

import { KIND } from "../articles/terms.ts";
import type { Vertex } from "../concepts/graph.ts";
import { outlineOf } from "../concepts/outline.ts";
import type { Pool, PooledSentence } from "../concepts/pool.ts";
import { ordered, overlapsByKind, termSimilarities } from "./similarities.ts";

/** The paper's five similarities, after the three flags that its authors' code adds. */
export function termFeatures({ kind, sentences, bag }: Vertex, pool: Pool): number[] {
  const hasBoth = sentences[0].side !== sentences[sentences.length - 1].side;
  return [+(kind === "opening"), +(kind === "rest"), +hasBoth, ...termSimilarities(bag, pool)];
}

const earliness = ({ index }: PooledSentence) => 1 / (1 + index / 2);

/** Beyond the paper: what the concept is, how much it matters, and whether its names, numbers and dates agree. */
export function factFeatures(vertex: Vertex, pool: Pool): number[] {
  const { keywords, sentences, rankA, rankB, bag } = vertex;
  let [names, rarity, inA] = [0, 0, 0];
  for (const keyword of keywords) {
    const { term } = pool.keywords[keyword];
    if (pool.kinds[term] === KIND.name) names++;
    rarity += pool.rarities[term] / 10;
  }
  while (sentences[inA]?.side === 0) inA++;
  const inB = sentences.length - inA;
  const [a, b] = pool.articles.map(outlineOf);
  const [, name, number, day, year, weekday] = overlapsByKind(bag, pool);
  return [
    names / (keywords.length || 1),
    rarity / (keywords.length || 1),
    ...ordered(Math.log1p(rankA), Math.log1p(rankB)),
    ...ordered(inA > 0 ? earliness(sentences[0]) : 0, inB > 0 ? earliness(sentences[inA]) : 0),
    ...ordered(inA / a.sentences.length, inB / b.sentences.length),
    name.support,
    name.conflict,
    number.support,
    number.conflict,
    day.support + year.support + weekday.support,
    day.conflict + year.conflict + weekday.conflict,
  ];
}
