import { agglomerate, cutTree } from "../../cluster/agglomerate.ts";
import { hdbscan } from "../../cluster/hdbscan.ts";
import { umap } from "../../cluster/umap.ts";
import { labelSizes } from "../../core/arrays.ts";
import { OptionError } from "../../core/options.ts";
import { checkpoint, runOf } from "../../core/run.ts";
import type { Vectors } from "../../core/vectors.ts";
import type { TopicSettings } from "../options.ts";
import type { Assignment } from "./assignment.ts";

/** Clusters with BERTopic's default settings, which are also those of `umap` and `hdbscan` here. */
export async function clusterLikeBertopic(vectors: Vectors, settings: TopicSettings): Promise<Assignment> {
  const { topics } = settings;
  const points = await umap(vectors, runOf(settings));
  await checkpoint(settings, "Clustering", 0, 1);
  const { labels, strengths: confidences } = hdbscan(points, { minClusterSize: settings.minTopicSize });
  if (topics === undefined) return { labels, confidences };

  const found = labelSizes(labels).length;
  if (found < topics) throw new OptionError("topics", "discovery.presetHasFewer", { wanted: topics, found });
  return { labels: cutTree(labels, await agglomerate(vectors, labels), topics), confidences };
}
