import { argmax } from "../../core/arrays.ts";
import type { ModelTopic } from "../model.ts";
import { modelOf, type Topics } from "../source.ts";
import { type TopicBranch, topicTree } from "./tree.ts";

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

/** Users know their own codes, and would have to hunt for them under names that they never chose. */
const needsParents = (topics: readonly ModelTopic[]) =>
  topics.filter(({ namedBy }) => namedBy !== "codebook").length > MOST_WITHOUT_PARENTS;

/** A few broad parents over many topics. Undefined if the topics are few enough to read as they are. */
export async function topicParents(source: Topics): Promise<TopicParent[] | undefined> {
  const { topics } = modelOf(source);
  return needsParents(topics) ? parentsOf(topics, await topicTree(source)) : undefined;
}

/** Cuts the tree of many topics into a few branches, so that neither they nor the topics under one are many. */
export function parentsOf(topics: readonly ModelTopic[], tree?: TopicBranch): TopicParent[] | undefined {
  if (!tree || !needsParents(topics)) return undefined;
  const branches = [tree];
  while (branches.length < Math.min(MOST_PARENTS, 1.25 * Math.sqrt(topics.length))) {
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
