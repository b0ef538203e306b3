/** The concept interaction graph of Liu et al. (2019), built as their code does: on the articles' pooled sentences. */
import { argmax, range, sum } from "../../core/arrays.ts";
import { communities, type Link } from "../../graph/communities.ts";
import type { ConceptKind } from "../result.ts";
import { type Bag, bagMaker, cosines } from "./bags.ts";
import type { Pool, PooledSentence } from "./pool.ts";

interface Group {
  readonly kind: ConceptKind;
  /** Indices into the pool's keywords. */
  readonly keywords: readonly number[];
  readonly sentences: PooledSentence[];
}

export interface Vertex extends Group {
  readonly bag: Bag;
  /** The TextRank of its keywords in each article. */
  readonly rankA: number;
  readonly rankB: number;
}

export interface InteractionGraph {
  readonly pool: Pool;
  readonly vertices: readonly Vertex[];
  /** A square matrix of the vertices' TF-IDF cosines. The opening is joined to itself alone. */
  readonly edges: Float32Array;
  /** Each vertex's share of what the articles are about. One without keywords counts as an average word. */
  readonly weights: Float64Array;
}

export interface Grouping {
  /** Concepts are groups of keywords, not single ones. */
  readonly communities?: boolean;
  /** A sentence joins only its nearest concept, as it always does with communities. */
  readonly oneConcept?: boolean;
}

/** Cutting a graph costs the square of its links, so each keyword brings only its strongest. */
const LINKS_PER_KEYWORD = 3;
const WEAKEST_LINK = 0.001;

export function interactionGraph(pool: Pool, grouping: Grouping): InteractionGraph {
  const groups = groupsIn(pool, grouping);
  const attached = new Set<PooledSentence>();
  for (const { sentences } of groups) for (const sentence of sentences) attached.add(sentence);
  const opening = pool.sentences.filter(({ index }) => index === 0);
  const rest = pool.sentences.filter((sentence) => !attached.has(sentence));
  groups.unshift({ kind: "opening", keywords: [], sentences: opening });
  groups.push({ kind: "rest", keywords: [], sentences: rest });

  const bagOf = bagMaker(pool);
  const vertices: Vertex[] = [];
  const joined: Bag[] = [];
  const merits: number[] = [];
  for (const { kind, keywords, sentences } of groups) {
    if (sentences.length === 0) continue;
    const bag = bagOf(sentences);
    let [rankA, rankB] = [0, 0];
    for (const keyword of keywords) {
      rankA += pool.ranks[0][pool.keywords[keyword].term];
      rankB += pool.ranks[1][pool.keywords[keyword].term];
    }
    vertices.push({ kind, keywords, sentences, bag, rankA, rankB });
    joined.push(kind === "opening" ? bagOf([]) : bag);
    merits.push(kind === "keywords" ? rankA + rankB : 1);
  }
  const total = sum(merits);
  const weights = new Float64Array(merits).map((merit) => merit / total);
  return { pool, vertices, edges: cosines(joined, pool), weights };
}

function groupsIn(pool: Pool, { communities, oneConcept }: Grouping): Group[] {
  if (communities) return attach(pool, keywordCommunities(pool));
  return oneConcept
    ? attach(
        pool,
        pool.keywords.map((_, keyword) => [keyword]),
      )
    : byKeyword(pool);
}

/** The KeyGraph: how many sentences each two keywords share. */
export function keywordLinks(pool: Pool, count?: number): Link[] {
  const holders = byKeyword(pool).map(({ sentences }) => new Set(sentences));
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

/** Each keyword, with the sentences that hold it. */
function byKeyword({ keywords, kinds, tokens, sentences }: Pool): Group[] {
  const groups: Group[] = [];
  const holdersOf = new Array<PooledSentence[] | undefined>(kinds.length);
  for (const { term } of keywords) {
    holdersOf[term] = [];
    groups.push({ kind: "keywords", keywords: [groups.length], sentences: holdersOf[term] });
  }
  for (const sentence of sentences) {
    for (let at = sentence.from; at < sentence.to; at++) {
      const holders = holdersOf[tokens[at]];
      if (holders && holders.at(-1) !== sentence) holders.push(sentence);
    }
  }
  return groups;
}

function keywordCommunities(pool: Pool): number[][] {
  const links = keywordLinks(pool, LINKS_PER_KEYWORD);
  return communities(pool.keywords.length, links, Math.max(3, pool.sentences.length / 6));
}

/** Gives each sentence to the concept whose keywords have the highest TF-IDF cosine with it, if any has one. */
function attach({ keywords, rarities, tokens, sentences }: Pool, groups: readonly number[][]) {
  const attached = groups.map((members): Group => ({ kind: "keywords", keywords: members, sentences: [] }));
  const sharesOf = new Map<number, [group: number, share: number][]>();
  for (const [group, members] of groups.entries()) {
    const terms = members.map((keyword) => keywords[keyword].term);
    const norm = Math.hypot(...terms.map((term) => rarities[term]));
    for (const term of terms)
      sharesOf.set(term, [...(sharesOf.get(term) ?? []), [group, rarities[term] ** 2 / norm]]);
  }
  for (const sentence of sentences) {
    const scores = groups.map(() => 0);
    for (let at = sentence.from; at < sentence.to; at++)
      for (const [group, share] of sharesOf.get(tokens[at]) ?? []) scores[group] += share;
    const best = argmax(scores);
    if (scores[best] > 0) attached[best].sentences.push(sentence);
  }
  return attached;
}
