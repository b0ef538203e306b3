import { groupsOf, range, sum } from "../core/arrays.ts";
import { UnionFind } from "../core/union-find.ts";
import { edgeBetweenness } from "./betweenness.ts";

export interface Link {
  readonly source: number;
  readonly target: number;
  readonly weight: number;
}

interface Component {
  readonly members: readonly number[];
  readonly links: readonly Link[];
}

const LARGEST = 6;
/** A vertex that loses more than this share of its weight with one link keeps a copy of that neighbour. */
const CLOSE_TIE = 1 / 1.7;
const TIED = 1e-9;

/**
 * Communities that may overlap, by cutting the links of highest betweenness (Girvan and Newman, 2002), with the
 * rules of Sayyadi and Raschid's KeyGraph. Cutting goes on while there are fewer than `wanted`, or any is large.
 */
export function communities(vertices: number, links: readonly Link[], wanted: number): number[][] {
  const open = componentsOf({ members: range(vertices), links });
  const settled: Component[] = [];
  while (open.length > 0) {
    const [largest] = open.sort((a, b) => b.members.length - a.members.length).splice(0, 1);
    const isNeeded = largest.members.length > LARGEST || settled.length + open.length + 1 < wanted;
    const parts = isNeeded && isSplittable(largest) ? split(largest) : [largest];
    if (parts.every(({ members }) => members.length < largest.members.length)) open.push(...parts);
    else settled.push(largest);
  }
  return settled.map(({ members }) => members.toSorted((a, b) => a - b)).sort((a, b) => a[0] - b[0]);
}

function isSplittable(component: Component): boolean {
  const size = component.members.length;
  if (size <= 2 || size > LARGEST) return size > 2;
  return Math.max(...betweennessOf(component)) > 1 + Math.log2((size * (size - 1)) / 2);
}

function split(whole: Component): Component[] {
  const links = [...whole.links];
  for (;;) {
    const rest = { members: whole.members, links };
    const loads = betweennessOf(rest);
    const busiest = range(links.length).reduce((best, at) =>
      (
        Math.abs(loads[at] - loads[best]) < TIED
          ? links[at].weight < links[best].weight
          : loads[at] > loads[best]
      )
        ? at
        : best,
    );
    const [cut] = links.splice(busiest, 1);
    const parts = componentsOf(rest);
    if (parts.length > 1) return parts.map((part) => withCloseTie(part, cut, whole));
  }
}

function withCloseTie(part: Component, cut: Link, whole: Component): Component {
  const [own, other] = part.members.includes(cut.source)
    ? [cut.source, cut.target]
    : [cut.target, cut.source];
  const touching = whole.links.filter(({ source, target }) => source === own || target === own);
  return cut.weight > CLOSE_TIE * sum(touching.map(({ weight }) => weight))
    ? { members: [...part.members, other], links: [...part.links, cut] }
    : part;
}

function betweennessOf({ members, links }: Component): number[] {
  return edgeBetweenness({
    vertices: members.length,
    sources: links.map(({ source }) => members.indexOf(source)),
    targets: links.map(({ target }) => members.indexOf(target)),
  });
}

function componentsOf({ members, links }: Component): Component[] {
  const sets = new UnionFind(members.length);
  for (const { source, target } of links) sets.union(members.indexOf(source), members.indexOf(target));
  return groupsOf(members.map((_, at) => sets.find(at)))
    .filter((group) => group.length > 0)
    .map((group) => group.map((at) => members[at]))
    .map((part) => ({ members: part, links: links.filter(({ source }) => part.includes(source)) }));
}
