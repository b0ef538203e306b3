import { argmax } from "../../core/arrays.ts";
import type { TopicBranch } from "./tree.ts";

/** A broad topic over one or more of the topics. */
export interface TopicParent {
  readonly label: string;
  readonly size: number;
  /** The largest first. */
  readonly topics: number[];
}

/** A list of up to this many topics can be read as it is. */
const MOST_WITHOUT_PARENTS = 30;
/** The report has a colour for each. */
const MOST_PARENTS = 12;

export const needsParents = (topics: number) => topics > MOST_WITHOUT_PARENTS;

/** Cuts the tree of many topics into a few branches, so that neither they nor the topics under one are many. */
export function parentsOf(tree: TopicBranch | undefined): TopicParent[] | undefined {
  if (!tree || !needsParents(tree.topics.length)) return undefined;
  const branches = [tree];
  while (branches.length < Math.min(MOST_PARENTS, 1.25 * Math.sqrt(tree.topics.length))) {
    const at = argmax(branches.map(strainOf));
    branches.splice(at, 1, ...branches[at].children);
  }
  return branches
    .sort((a, b) => b.size - a.size)
    .map(({ label, size, topics }) => ({ label, size, topics: topics.toSorted((a, b) => a - b) }));
}

/** What a branch gains from a cut, by Ward's measure: its halves are large and unlike, or those of one under it are. */
function strainOf({ children, similarity, size }: TopicBranch): number {
  if (children.length === 0) return -1;
  const own = ((1 - similarity) * children[0].size * children[1].size) / (size || 1);
  return Math.max(own, ...children.map(strainOf));
}
