import { agglomerate, type Merge } from "../../cluster/agglomerate.ts";
import { unitRows } from "../../core/vectors.ts";
import type { TopicWord } from "../name/describe.ts";
import { labelTopics } from "../name/labels.ts";
import { type Fit, fitOf, type TopicResult } from "../result.ts";

/** A topic, or two branches that would merge into a broader one. */
export interface TopicBranch {
  readonly label: string;
  readonly size: number;
  /** The topics under it. */
  readonly topics: number[];
  /** None for a topic. The larger comes first. */
  readonly children: TopicBranch[];
  /** From -1 to 1: how alike its two children are. 1 for a topic. */
  readonly similarity: number;
}

/** The order in which a fit's topics would merge. */
export async function mergesOf({ evidence, labels }: Fit): Promise<Merge[]> {
  const { vectors, words } = await evidence();
  // Vectors made from the words have unit length already, and a copy of a million is large.
  return agglomerate(words ? vectors : unitRows(vectors), labels);
}

/** The tree of a result's topics, from one root down to each. It is undefined when there are no topics. */
export async function topicTree(result: TopicResult): Promise<TopicBranch | undefined> {
  const fit = fitOf(result);
  if (result.topics.length === 0) return undefined;
  const branches = result.topics.map(
    ({ id, label, size }): TopicBranch => ({ label, size, topics: [id], children: [], similarity: 1 }),
  );
  for (const { into, from, similarity } of await mergesOf(fit)) {
    const children = [branches[into], branches[from]].sort((a, b) => b.size - a.size);
    const topics = children.flatMap((child) => child.topics);
    const [label] = labelTopics([leadingWords(topics.map((id) => result.topics[id]))]);
    branches[into] = {
      label,
      size: children[0].size + children[1].size,
      topics,
      children,
      similarity: Number(similarity.toFixed(3)),
    };
  }
  // A merge keeps the lower number.
  return branches[0];
}

/** The words of several topics, by their topics' sizes and their places in them. */
function leadingWords(topics: readonly { size: number; words: readonly TopicWord[] }[]): string[] {
  const votes = new Map<string, number>();
  for (const { size, words } of topics) {
    for (const [place, { text }] of words.entries())
      votes.set(text, (votes.get(text) ?? 0) + size / (place + 1) ** 2);
  }
  return [...votes].sort((a, b) => b[1] - a[1]).map(([text]) => text);
}
