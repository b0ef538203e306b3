import { range } from "../core/arrays.ts";
import type { Article } from "./articles/article.ts";
import { spanOf } from "./articles/phrases.ts";
import { type Grouping, type InteractionGraph, linksOf } from "./concepts/graph.ts";
import { type Keyword, outlineOf } from "./concepts/outline.ts";
import type { Pool } from "./concepts/pool.ts";
import { factsOf, placeIn } from "./facts.ts";
import { termSimilarities } from "./model/similarities.ts";
import { type ArticlePair, graphOf, isReversed } from "./pairs.ts";
import type { Concept, Link, PairMatch, Sentence } from "./result.ts";

const LINKS_PER_CONCEPT = 2;

export const rounded = (value: number) => Math.round(value * 1e4) / 1e4;

export function evidenceOf(pair: ArticlePair, grouping: Grouping): Omit<PairMatch, "score" | "match"> {
  const sides = isReversed(pair) ? [1, 0] : [0, 1];
  return { ...conceptsOf(graphOf(pair, grouping), sides, LINKS_PER_CONCEPT), ...factsOf(pair) };
}

/**
 * The vertices, weightiest first, and the edges between them: all, or the strongest few of each. `sides` gives the
 * places of `a` and `b` among the graph's articles.
 */
export function conceptsOf(
  graph: InteractionGraph,
  sides: readonly number[],
  linksEach?: number,
): { concepts: Concept[]; links: Link[] } {
  const { pool, vertices, edges, weights } = graph;
  const order = range(vertices.length).sort((x, y) => weights[y] - weights[x]);
  const spans = pool.articles.map(sentencesOf);
  const concepts = order.map((at): Concept => {
    const { kind, keywords, sentences, bag } = vertices[at];
    const found: Sentence[][] = [[], []];
    for (const { side, index } of sentences) found[side].push(spans[side][index]);
    return {
      kind,
      keywords: keywords.map((keyword) => labelOf(pool.keywords[keyword], pool)),
      weight: rounded(weights[at]),
      agreement: rounded(termSimilarities(bag, pool)[0]),
      a: found[sides[0]],
      b: found[sides[1]],
    };
  });
  const weightOf = (x: number, y: number) => edges[order[x] * order.length + order[y]];
  const links = linksOf(order.length, weightOf, linksEach);
  return {
    concepts,
    links: links.map(({ source, target, weight }) => ({ source, target, weight: rounded(weight) })),
  };
}

/** A concept of both articles goes by words that both have: "Trump", if only one says "Donald Trump Jr". */
function labelOf({ term, text }: Keyword, { articles, held }: Pool): string {
  const isShared = articles.length > 1 && held.every((own) => own[term] >= 0);
  if (!isShared || !text.includes(" ") || articles.every((article) => article.text.includes(text)))
    return text;
  const from = articles[0].terms.firsts[held[0][term]];
  return spanOf(articles[0], { from, to: from + 1 }).text;
}

function sentencesOf(article: Article): Sentence[] {
  return outlineOf(article).sentences.map((place) => ({
    text: article.text.slice(place.start, place.end),
    ...placeIn(article, place),
  }));
}
