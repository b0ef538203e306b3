/** What the network sees at a vertex. Every number is the same whichever article comes first. */
import { sum } from "../../core/arrays.ts";
import { KIND } from "../concepts/article.ts";
import type { Vertex } from "../concepts/graph.ts";
import type { Pool } from "../concepts/pool.ts";
import { ordered, overlapsByKind, termSimilarities } from "./similarities.ts";

/** The paper's five similarities, after the three flags that its authors' code adds. */
export function termFeatures({ kind, sentences, bag }: Vertex, pool: Pool): number[] {
  const hasBoth = sentences[0].side !== sentences[sentences.length - 1].side;
  return [+(kind === "opening"), +(kind === "rest"), +hasBoth, ...termSimilarities(bag, pool)];
}

/** Beyond the paper: what the concept is, how much it matters, and whether its names, numbers and dates agree. */
export function factFeatures(vertex: Vertex, pool: Pool): number[] {
  const terms = vertex.keywords.map((at) => pool.keywords[at].term);
  const mean = (of: (term: number) => number) => sum(terms.map(of)) / (terms.length || 1);
  const [inA, inB] = [0, 1].map((side) => vertex.sentences.filter((sentence) => sentence.side === side));
  const [rankA, rankB] = vertex.ranks;
  const earliness = (first?: { index: number }) => (first ? 1 / (1 + first.index / 2) : 0);
  const [shareA, shareB] = [inA, inB].map(
    ({ length }, side) => length / pool.articles[side].sentences.length,
  );
  const [, name, number, day, year, weekday] = overlapsByKind(vertex.bag, pool);
  const isNamed = mean((term) => +(pool.kinds[term] === KIND.name));
  return [
    isNamed,
    mean((term) => pool.rarities[term] / 10),
    ...ordered(Math.log1p(rankA), Math.log1p(rankB)),
    ...ordered(earliness(inA[0]), earliness(inB[0])),
    ...ordered(shareA, shareB),
    name.support,
    name.conflict,
    number.support,
    number.conflict,
    day.support + year.support + weekday.support,
    day.conflict + year.conflict + weekday.conflict,
  ];
}
