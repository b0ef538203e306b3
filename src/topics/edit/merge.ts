import { argmax, groupsOf, range, sum } from "../../core/arrays.ts";
import { notify, type RunOptions } from "../../core/run.ts";
import { UnionFind } from "../../core/union-find.ts";
import type { ModelTopic, TopicModel } from "../model.ts";
import { labelTopics, pooledWords } from "../name/labels.ts";
import { heirOf, isNamedByPerson } from "./names.ts";

/** Which old topics make up each new one, and what that keeps of them. */
export interface Merged<T extends ModelTopic> {
  readonly parts: readonly (readonly T[])[];
  readonly topics: readonly Partial<T>[];
  /** The place of each old topic. */
  readonly places: readonly number[];
}

/**
 * Joins the topics of each group, which takes the key of its largest. Topics that a user joins are a new thing, and only
 * a code keeps its name. When the count is lowered, the largest also keeps a name that the user gave.
 */
export function merged<T extends ModelTopic>(
  topics: readonly T[],
  groups: readonly (readonly number[])[],
  cause: "merge" | "count",
  run: RunOptions,
): Merged<T> {
  const sets = new UnionFind(topics.length);
  for (const group of groups) for (const id of group) sets.union(group[0], id);
  const parts = groupsOf(topics.map(({ id }) => sets.find(id)))
    .filter((ids) => ids.length > 0)
    .sort((a, b) => a[0] - b[0])
    .map((ids) => ids.map((id) => topics[id]));
  const heirs = parts.map((joined) => {
    if (joined.length === 1) return joined[0];
    const codes = joined.filter(({ namedBy }) => namedBy === "codebook");
    const rivals = codes.length > 0 ? codes : joined;
    const largest = rivals[argmax(rivals.map(({ size }) => size))];
    return (cause === "count" || codes.length > 0 ? heirOf(largest) : { key: largest.key }) as Partial<T>;
  });
  const lost = topics
    .filter(isNamedByPerson)
    .filter(({ label }) => !heirs.some((heir) => heir.label === label));
  if (cause === "count" && lost.length > 0)
    notify(run, "topics.namesMerged", { labels: lost.map(({ label }) => label) });
  return {
    parts,
    topics: heirs,
    places: topics.map((topic) => parts.findIndex((joined) => joined.includes(topic))),
  };
}

/** The same for a model on its own, which has only its topics' words to describe the joined ones by. */
export function mergedModel({ owners }: TopicModel, { parts, topics, places }: Merged<ModelTopic>) {
  const words = parts.map(
    (joined, at) => topics[at].words ?? pooledWords(joined).slice(0, joined[0].words.length),
  );
  const labels = labelTopics(
    words.map((list) => list.map(({ text }) => text)),
    topics.map(({ label }) => label),
  );
  const sizes = parts.map((joined) => sum(joined.map(({ size }) => size)));
  const order = range(parts.length).sort((a, b) => sizes[b] - sizes[a]);
  return {
    topics: order.map((at, id): ModelTopic => {
      return {
        ...{ id, key: parts[at][0].key },
        ...topics[at],
        id,
        size: sizes[at],
        label: labels[at],
        words: words[at],
      };
    }),
    owners: owners.map((topic) => order.indexOf(places[topic])),
  };
}
