import { agglomerate, agglomerateSums, type Merge } from "../../cluster/agglomerate.ts";
import { zeros } from "../../core/matrix.ts";
import { layoutOf } from "../derived.ts";
import { nameParents } from "../name/parents.ts";
import { analysisOf, isAnalysis, modelOf, type Topics } from "../source.ts";
import { membersOf } from "./members.ts";
import { unionOf } from "./statistics/counts.ts";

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

/** The order in which the topics would merge. A model on its own has its profiles to tell that by. */
export async function mergesOf(source: Topics): Promise<Merge[]> {
  const { length } = source.topics;
  if (isAnalysis(source))
    return agglomerate((await layoutOf(source)).vectors, source.assignments.topics, length);
  const { centres, weights = centres, sizes } = source.profiles;
  const profiles = centres.rows > 0 ? centres : weights;
  const [sums, counts] = [zeros(profiles.rows, length), new Array<number>(length).fill(0)];
  for (const [profile, topic] of source.owners.entries()) {
    if (topic < 0) continue;
    counts[topic] += sizes[profile];
    for (let row = 0; row < sums.rows; row++)
      sums.data[row * length + topic] += profiles.data[row * profiles.cols + profile];
  }
  return agglomerateSums(sums, counts);
}

/** The tree of the topics, from one root down to each. It is undefined when there are no topics. */
export async function topicTree(source: Topics): Promise<TopicBranch | undefined> {
  const result = isAnalysis(source) ? analysisOf(source) : modelOf(source);
  if (result.topics.length === 0) return undefined;
  const merges = await mergesOf(result);
  const under = result.topics.map(({ id }) => [id]);
  const groups = merges.map(({ into, from }) => {
    under[into] = [...under[into], ...under[from]];
    return under[into];
  });
  const labels = nameParents(result.topics, groups, modelOf(result).textOptions);

  const branches = result.topics.map(
    ({ id, label, size }): TopicBranch => ({ label, size, topics: [id], children: [], similarity: 1 }),
  );
  // A document may mention topics on both sides of a branch.
  const members = isAnalysis(result) && result.passages && membersOf(result);
  for (const [at, { into, from, similarity }] of merges.entries()) {
    const children = [branches[into], branches[from]].sort((a, b) => b.size - a.size);
    const topics = children.flatMap((child) => child.topics);
    branches[into] = {
      label: labels[at],
      size: members ? unionOf(members, topics).length : children[0].size + children[1].size,
      topics,
      children,
      similarity: Number(similarity.toFixed(3)),
    };
  }
  // A merge keeps the lower number.
  return branches[0];
}
