import { argmax } from "../../core/arrays.ts";
import type { TopicBranch } from "./tree.ts";

/** A broad topic over one or more of the topics. */
export interface TopicParent {
  readonly label: string;
  /** The largest first. */
  readonly topics: number[];
}

/** A list of up to this many topics can be read as it is. */
const MOST_WITHOUT_PARENTS = 24;

/** Cuts the tree of many topics into a few branches, so that neither they nor the topics under one are many. */
export function parentsOf(tree: TopicBranch | undefined): TopicParent[] | undefined {
  if (!tree || tree.topics.length <= MOST_WITHOUT_PARENTS) return undefined;
  const branches = [tree];
  while (branches.length < 1.25 * Math.sqrt(tree.topics.length)) {
    // The branch that most needs cutting has many topics, and halves that are unlike.
    const need = branches.map(({ topics, similarity }) => (topics.length - 1) * (1.01 - similarity));
    const at = argmax(need);
    branches.splice(at, 1, ...branches[at].children);
  }
  return branches
    .sort((a, b) => b.size - a.size)
    .map(({ label, topics }) => ({ label, topics: topics.toSorted((a, b) => a - b) }));
}
