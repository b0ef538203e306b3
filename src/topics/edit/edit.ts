import { cutTree } from "../../cluster/agglomerate.ts";
import { numberBySize } from "../../core/arrays.ts";
import { InputError } from "../../core/errors.ts";
import { UnionFind } from "../../core/union-find.ts";
import { clusterVectors } from "../discover/cluster-vectors.ts";
import type { TopicModel } from "../model.ts";
import { fitOf, resultOf, type TopicResult, withFit } from "../result.ts";
import { mergesOf } from "../views/tree.ts";

/** A new result in which the topics of each group are one. Topics are numbered by size again. */
export async function mergeTopics(
  result: TopicResult,
  groups: readonly (readonly number[])[],
): Promise<TopicResult> {
  if (!Array.isArray(groups) || !groups.every(Array.isArray))
    throw new InputError("Pass groups of topic ids, as in [[0, 3], [2, 5]].");
  checkIds(result, groups.flat());
  const sets = new UnionFind(result.topics.length);
  for (const group of groups) for (const id of group) sets.union(group[0], id);
  return regroup(
    result,
    fitOf(result).labels.map((label) => (label < 0 ? label : sets.find(label))),
  );
}

/** A new result with `count` topics, merged up the tree. */
export async function reduceTopics(result: TopicResult, count: number): Promise<TopicResult> {
  const fit = fitOf(result);
  if (!Number.isInteger(count) || count < 1 || count > result.topics.length) {
    throw new InputError(
      `Cannot reduce ${result.topics.length} topics to ${count}. For more topics, fit again.`,
    );
  }
  return regroup(result, cutTree(fit.labels, await mergesOf(fit), count));
}

/** A new result or model with other labels for some topics, by id. They last until the topic is merged. */
export function renameTopics<Source extends TopicModel>(
  source: Source,
  labels: Readonly<Record<number, string>>,
): Source {
  const given = new Map(Object.entries(labels ?? {}).map(([id, label]) => [Number(id), label]));
  checkIds(source, [...given.keys()]);
  const topics = source.topics.map((topic) => ({ ...topic, label: given.get(topic.id) ?? topic.label }));
  for (const label of given.values()) {
    if (
      typeof label !== "string" ||
      !label.trim() ||
      topics.filter((topic) => topic.label === label).length > 1
    ) {
      throw new InputError(
        `Cannot name a topic "${label}". A label must be text that is not blank, and no other topic's.`,
      );
    }
  }
  const renamed = { ...source, topics };
  if (!isResult(source)) return renamed;
  const fit = fitOf(source);
  withFit(renamed as Source & TopicResult, { ...fit, names: new Map([...(fit.names ?? []), ...given]) });
  return renamed;
}

const isResult = (source: TopicModel): source is TopicResult => "documents" in source;

function checkIds({ topics }: TopicModel, ids: readonly number[]): void {
  const unknown = ids.findIndex((id) => typeof id !== "number" || !topics[id]);
  if (unknown >= 0)
    throw new InputError(`There is no topic ${ids[unknown]}. The ids go from 0 to ${topics.length - 1}.`);
}

async function regroup(result: TopicResult, merged: Int32Array): Promise<TopicResult> {
  const fit = fitOf(result);
  const labels = numberBySize(merged);
  const settings = { ...fit.settings, topics: undefined };
  const { typicality } = await clusterVectors(
    fit.corpus.texts,
    await fit.evidence(),
    settings,
    async (_, rows) => ({
      labels: Int32Array.from(rows, (row) => labels[row]),
      confidences: new Float32Array(rows.length),
    }),
  );
  const names = [...(fit.names ?? [])].flatMap(([id, name]): [number, string][] => {
    const now = labels[fit.labels.indexOf(id)];
    return labels.filter((label) => label === now).length === result.topics[id].size ? [[now, name]] : [];
  });
  return resultOf({ ...fit, labels, typicality, termScores: undefined, names: new Map(names) });
}
