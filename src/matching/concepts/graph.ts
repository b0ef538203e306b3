/** The concept interaction graph of Liu et al. (2019), built as their code does: on the articles' pooled sentences. */
import { argmax, range, sum } from "../../core/arrays.ts";
import { communities, type Link } from "../../graph/communities.ts";
import type { ConceptKind } from "../result.ts";
import { type Bag, bagMaker, cosines } from "./bags.ts";
import { filled, type Pool, type PooledSentence, rankIn } from "./pool.ts";

export interface Vertex {
  readonly kind: ConceptKind;
  /** Indices into the pool's keywords. */
  readonly keywords: readonly number[];
  readonly sentences: readonly PooledSentence[];
  readonly bag: Bag;
  /** The TextRank of its keywords in each article. */
  readonly ranks: readonly number[];
}

export interface InteractionGraph {
  readonly pool: Pool;
  readonly vertices: readonly Vertex[];
  /** A square matrix of the vertices' TF-IDF cosines. The opening is joined to itself alone. */
  readonly edges: Float32Array;
  /** Each vertex's share of what the articles are about. One without keywords counts as an average word. */
  readonly weights: readonly number[];
}

export type Grouping = "keywords" | "communities";

/** Cutting a graph costs the square of its links, so each keyword brings only its strongest. */
const LINKS_PER_KEYWORD = 3;
const WEAKEST_LINK = 0.001;

export function interactionGraph(pool: Pool, grouping: Grouping): InteractionGraph {
  const holders = sentencesByKeyword(pool);
  const groups =
    grouping === "keywords"
      ? holders.map((sentences, keyword) => ({ keywords: [keyword], sentences }))
      : attach(pool, keywordCommunities(pool));
  const attached = new Set<PooledSentence>();
  for (const { sentences } of groups) for (const sentence of sentences) attached.add(sentence);

  const bagOf = bagMaker(pool);
  const vertices: Vertex[] = [];
  function add(kind: ConceptKind, keywords: readonly number[], sentences: readonly PooledSentence[]) {
    if (sentences.length > 0)
      vertices.push({ kind, keywords, sentences, bag: bagOf(sentences), ranks: ranksOf(keywords, pool) });
  }
  const openings = pool.sentences.filter(({ index }) => index === 0);
  const rest = pool.sentences.filter((sentence) => !attached.has(sentence));
  add("opening", [], openings);
  for (const { keywords, sentences } of groups) add("keywords", keywords, sentences);
  add("rest", [], rest);

  const joined = vertices.map(({ kind, bag }) => (kind === "opening" ? bagOf([]) : bag));
  const merits = vertices.map(({ kind, ranks }) => (kind === "keywords" ? sum(ranks) : 1));
  const total = sum(merits);
  return { pool, vertices, edges: cosines(joined, pool), weights: merits.map((merit) => merit / total) };
}

function ranksOf(keywords: readonly number[], pool: Pool): number[] {
  return pool.articles.map((_, side) =>
    keywords.reduce((total, at) => total + rankIn(pool, side, pool.keywords[at].term), 0),
  );
}

/** The KeyGraph: how many sentences each two keywords share. */
export function keywordLinks(pool: Pool, count?: number): Link[] {
  const holders = sentencesByKeyword(pool).map((sentences) => new Set(sentences));
  const shared = (a: number, b: number) => {
    let weight = 0;
    for (const sentence of holders[a]) if (holders[b].has(sentence)) weight++;
    return weight;
  };
  return linksOf(holders.length, shared, count);
}

/** The links of a graph: all, or only those among the `count` strongest of either end. */
export function linksOf(
  vertices: number,
  weightOf: (a: number, b: number) => number,
  count?: number,
): Link[] {
  const links: Link[] = [];
  const isKept = new Set<number>();
  const weights = range(vertices);
  for (let vertex = 0; vertex < vertices; vertex++) {
    for (let other = 0; other < vertices; other++)
      weights[other] = other === vertex ? 0 : weightOf(vertex, other);
    for (let taken = 0; taken < (count ?? vertices); taken++) {
      const best = argmax(weights);
      if (weights[best] < WEAKEST_LINK) break;
      const [source, target] = [Math.min(vertex, best), Math.max(vertex, best)];
      if (!isKept.has(source * vertices + target)) links.push({ source, target, weight: weights[best] });
      isKept.add(source * vertices + target);
      weights[best] = 0;
    }
  }
  return links;
}

function sentencesByKeyword({ keywords, kinds, tokens, sentences }: Pool): PooledSentence[][] {
  const keywordOf = filled(kinds.length, -1);
  for (const [keyword, { term }] of keywords.entries()) keywordOf[term] = keyword;
  const holders = keywords.map((): PooledSentence[] => []);
  for (const sentence of sentences) {
    for (let at = sentence.from; at < sentence.to; at++) {
      if (keywordOf[tokens[at]] < 0) continue;
      const list = holders[keywordOf[tokens[at]]];
      if (list.at(-1) !== sentence) list.push(sentence);
    }
  }
  return holders;
}

function keywordCommunities(pool: Pool): number[][] {
  const links = keywordLinks(pool, LINKS_PER_KEYWORD);
  return communities(pool.keywords.length, links, Math.max(3, pool.sentences.length / 6));
}

/** Gives each sentence to the community whose keywords have the highest TF-IDF cosine with it, if any has one. */
function attach({ keywords, rarities, tokens, sentences }: Pool, groups: readonly number[][]) {
  const termsOf = groups.map((group) => group.map((keyword) => keywords[keyword].term));
  const norms = termsOf.map((terms) => Math.hypot(...terms.map((term) => rarities[term])));
  const attached = groups.map((group) => ({ keywords: group, sentences: [] as PooledSentence[] }));
  for (const sentence of sentences) {
    const terms = tokens.slice(sentence.from, sentence.to);
    const scores = range(groups.length).map(
      (group) =>
        sum(terms.filter((term) => termsOf[group].includes(term)).map((term) => rarities[term] ** 2)) /
        norms[group],
    );
    const best = argmax(scores);
    if (scores[best] > 0) attached[best].sentences.push(sentence);
  }
  return attached;
}
