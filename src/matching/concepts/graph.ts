/** The concept interaction graph of Liu et al. (2019), built as their code does: on the articles' pooled sentences. */
import { argmax, range, sum } from "../../core/arrays.ts";
import { communities, type Link } from "../../graph/communities.ts";
import type { ConceptKind } from "../result.ts";
import { type Bag, bagMaker, cosines } from "./bags.ts";
import type { Pool, PooledSentence } from "./pool.ts";

export interface Vertex {
  readonly kind: ConceptKind;
  /** Indices into the pool's keywords. */
  readonly keywords: readonly number[];
  readonly sentences: readonly PooledSentence[];
  readonly bag: Bag;
}

export interface InteractionGraph {
  readonly pool: Pool;
  readonly vertices: readonly Vertex[];
  /** A square matrix of the vertices' TF-IDF cosines. The opening is joined to itself alone. */
  readonly edges: Float32Array;
}

export type Grouping = "keywords" | "communities";

/** Cutting a graph costs the square of its links, so each keyword brings only its strongest. */
const LINKS_PER_KEYWORD = 3;

export function interactionGraph(pool: Pool, grouping: Grouping): InteractionGraph {
  const holders = sentencesByKeyword(pool);
  const groups =
    grouping === "keywords"
      ? holders.map((sentences, keyword) => ({ keywords: [keyword], sentences }))
      : attach(pool, keywordCommunities(pool));
  const attached = new Set<PooledSentence>();
  for (const { sentences } of groups) for (const sentence of sentences) attached.add(sentence);

  const bagOf = bagMaker(pool);
  const vertex = (kind: ConceptKind, keywords: readonly number[], sentences: readonly PooledSentence[]) =>
    sentences.length > 0 ? [{ kind, keywords, sentences, bag: bagOf(sentences) }] : [];
  const vertices = [
    ...vertex(
      "opening",
      [],
      pool.sentences.filter(({ index }) => index === 0),
    ),
    ...groups.flatMap(({ keywords, sentences }) => vertex("keywords", keywords, sentences)),
    ...vertex(
      "rest",
      [],
      pool.sentences.filter((sentence) => !attached.has(sentence)),
    ),
  ];
  const joined = vertices.map(({ kind, bag }) => (kind === "opening" ? bagOf([]) : bag));
  return { pool, vertices, edges: cosines(joined, pool) };
}

/** The KeyGraph: how many sentences each two keywords share. */
export function keywordLinks(pool: Pool): Link[] {
  const holders = sentencesByKeyword(pool).map((sentences) => new Set(sentences));
  return holders.flatMap((own, source) =>
    holders.slice(source + 1).flatMap((other, offset) => {
      let weight = 0;
      for (const sentence of own) if (other.has(sentence)) weight++;
      return weight > 0 ? [{ source, target: source + 1 + offset, weight }] : [];
    }),
  );
}

/** The links that are among the `count` strongest of either end. */
export function strongestLinks(links: readonly Link[], count: number): Link[] {
  const seen: number[] = [];
  const isAmongFirst = (vertex: number) => {
    seen[vertex] = (seen[vertex] ?? 0) + 1;
    return seen[vertex] <= count;
  };
  return links
    .toSorted((a, b) => b.weight - a.weight)
    .filter(({ source, target }) => [source, target].map(isAmongFirst).includes(true));
}

function sentencesByKeyword({ keywords, kinds, sentences }: Pool): PooledSentence[][] {
  const keywordOf = kinds.map(() => -1);
  for (const [keyword, { term }] of keywords.entries()) keywordOf[term] = keyword;
  const holders = keywords.map((): PooledSentence[] => []);
  for (const sentence of sentences) {
    for (const term of sentence.terms) {
      if (keywordOf[term] < 0) continue;
      const list = holders[keywordOf[term]];
      if (list.at(-1) !== sentence) list.push(sentence);
    }
  }
  return holders;
}

function keywordCommunities(pool: Pool): number[][] {
  const links = strongestLinks(keywordLinks(pool), LINKS_PER_KEYWORD);
  return communities(pool.keywords.length, links, Math.max(3, pool.sentences.length / 6));
}

/** Gives each sentence to the community whose keywords have the highest TF-IDF cosine with it, if any has one. */
function attach({ keywords, rarities, sentences }: Pool, groups: readonly number[][]) {
  const termsOf = groups.map((group) => group.map((keyword) => keywords[keyword].term));
  const norms = termsOf.map((terms) => Math.hypot(...terms.map((term) => rarities[term])));
  const attached = groups.map((group) => ({ keywords: group, sentences: [] as PooledSentence[] }));
  for (const sentence of sentences) {
    const scores = range(groups.length).map(
      (group) =>
        sum(
          sentence.terms.filter((term) => termsOf[group].includes(term)).map((term) => rarities[term] ** 2),
        ) / norms[group],
    );
    const best = argmax(scores);
    if (scores[best] > 0) attached[best].sentences.push(sentence);
  }
  return attached;
}

/** How much each article makes of a vertex's keywords. */
export function ranksOf({ keywords }: Vertex, pool: Pool): number[] {
  return pool.held.map((terms) => sum(keywords.map((at) => terms[pool.keywords[at].term]?.rank ?? 0)));
}

/** Each vertex's share of what the articles are about. One without keywords counts as an average word. */
export function vertexWeights({ vertices, pool }: InteractionGraph): number[] {
  const ranks = vertices.map((vertex) => (vertex.kind === "keywords" ? sum(ranksOf(vertex, pool)) : 1));
  const total = sum(ranks);
  return ranks.map((rank) => rank / total);
}
