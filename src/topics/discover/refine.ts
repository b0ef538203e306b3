import { mapBlocks } from "../../compute/blocks.ts";
import { labelSizes } from "../../core/arrays.ts";
import type { RunOptions } from "../../core/run.ts";
import { shareVectors } from "../../core/vectors.ts";
import { affinitiesOf, blocksOf, profiler, type Tables } from "../assign/affinity.ts";
import { type Evidence, sliceEvidence } from "../assign/evidence.ts";

const SETTLED_SHARE = 0.005;

/**
 * Moves every document, unlabelled ones too, to the topic that it fits best, for up to `rounds` rounds. Calls with ever
 * fewer topics can share one profiler, and so its memory.
 */
export async function refine(
  given: Evidence,
  start: Int32Array,
  rounds: number,
  run: RunOptions,
  tablesFor = profiler(given, run),
): Promise<Int32Array> {
  const evidence = { ...given, vectors: shareVectors(given.vectors) };
  const topics = labelSizes(start).length;
  for (let round = 1, labels = start; ; round++) {
    const tables = await tablesFor(labels, topics);
    const parts = await mapBlocks(
      { module: import.meta.url, run: bestTopics, isQuick: true },
      {
        ...blocksOf(evidence, topics),
        taskFor: ({ start, end }) => ({
          ...sliceEvidence(evidence, start, end),
          tables,
          labels: labels.slice(start, end),
        }),
      },
      { threads: run.threads, signal: run.signal },
    );
    const next = keepingEveryTopic(joined(parts, labels.length), labels, topics);
    let moved = 0;
    for (let row = 0; row < next.length; row++) if (next[row] !== labels[row]) moved++;
    if (round >= rounds || moved <= SETTLED_SHARE * labels.length) return next;
    labels = next;
  }
}

export async function bestTopics({
  tables,
  labels,
  ...evidence
}: Evidence & { tables: Tables; labels: Int32Array }) {
  const { cols, data } = await affinitiesOf(evidence, labels, tables);
  return labels.map((label, row) => {
    let best = Math.max(label, 0);
    for (let topic = 0; topic < cols; topic++)
      if (data[row * cols + topic] > data[row * cols + best]) best = topic;
    return best;
  });
}

function joined(parts: readonly Int32Array[], length: number): Int32Array {
  const all = new Int32Array(length);
  for (let part = 0, start = 0; part < parts.length; start += parts[part++].length)
    all.set(parts[part], start);
  return all;
}

/** A topic which all would leave keeps its members. */
export function keepingEveryTopic(best: Int32Array, labels: Int32Array, topics: number): Int32Array {
  const isKept = new Uint8Array(topics);
  for (let row = 0; row < best.length; row++) if (best[row] === labels[row]) isKept[best[row]] = 1;
  return best.map((topic, row) => (labels[row] >= 0 && !isKept[labels[row]] ? labels[row] : topic));
}
