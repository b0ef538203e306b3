import { range } from "../core/arrays.ts";
import { spellingOf } from "../text/words/terms.ts";
import { type Article, writtenTerm } from "./concepts/article.ts";
import { type InteractionGraph, linksOf } from "./concepts/graph.ts";
import type { Pool } from "./concepts/pool.ts";
import { KIND } from "./concepts/terms.ts";
import { termSimilarities } from "./model/similarities.ts";
import type { Concept, Link, Mentions, PairMatch, Sentence } from "./result.ts";

const LINKS_PER_CONCEPT = 2;
const MOST_MENTIONS = 10;

export const rounded = (value: number) => Math.round(value * 1e4) / 1e4;

/** `sides` gives the places of `a` and `b` among the graph's articles. */
export function evidenceOf(
  graph: InteractionGraph,
  sides: readonly number[],
): Omit<PairMatch, "score" | "match"> {
  const mentions = (...kinds: number[]) => mentionsOf(graph.pool, kinds, sides);
  return {
    ...conceptsOf(graph, sides, LINKS_PER_CONCEPT),
    facts: {
      names: mentions(KIND.name),
      numbers: mentions(KIND.number),
      dates: mentions(KIND.day, KIND.year, KIND.weekday),
    },
  };
}

/** The vertices, weightiest first, and the edges between them: all, or the strongest few of each. */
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
      keywords: keywords.map((keyword) => pool.keywords[keyword].text),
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

function sentencesOf({ text, bodyStart, sentences }: Article): Sentence[] {
  return sentences.map(({ start, end }) =>
    start < bodyStart
      ? { text: text.slice(start, end), start, end, inTitle: true }
      : { text: text.slice(start, end), start: start - bodyStart, end: end - bodyStart },
  );
}

/** Names are the keywords that are names. Numbers and dates come in the order of their first mention. */
function mentionsOf(pool: Pool, kinds: readonly number[], [a, b]: readonly number[]): Mentions {
  const mentions: Mentions = { both: [], a: [], b: [] };
  const add = (term: number, name?: string) => {
    if (!kinds.includes(pool.kinds[term])) return;
    const [inA, inB] = [pool.held[a][term] >= 0, pool.held[b][term] >= 0];
    const list = mentions[inA && inB ? "both" : inA ? "a" : "b"];
    const side = inA ? a : b;
    if (list.length < MOST_MENTIONS)
      list.push(name ?? spellingOf(writtenTerm(pool.articles[side], pool.held[side][term])));
  };
  if (kinds.includes(KIND.name))
    for (const { term, text } of pool.keywords.filter(({ isName }) => isName)) add(term, text);
  else for (let term = 0; term < pool.kinds.length; term++) add(term);
  return mentions;
}
