import { labelSizes } from "../core/arrays.ts";
import { addScaled, type Matrix } from "../core/matrix.ts";
import type { RunOptions } from "../core/run.ts";
import { vectorAffinity, wordAffinity } from "./affinity.ts";
import type { Evidence } from "./evidence.ts";

export interface Assignment {
  readonly labels: Int32Array;
  readonly confidences: Float32Array;
}

interface Refined {
  readonly labels: Int32Array;
  readonly confidences: () => Float32Array;
}

/** A nat of likelihood a word counts as this much cosine. */
export const WORD_WEIGHT = 1.4;
/** Turns differences of affinity into odds. */
const SHARPNESS = 12;
const SETTLED_SHARE = 0.005;

/**
 * Moves every document, unlabelled ones too, to the topic that it fits best, for up to `rounds` rounds.
 * One that is pinned to a topic, rather than to -1, stays there.
 */
export async function refine(
  evidence: Evidence & { readonly pinned?: Int32Array },
  start: Int32Array,
  rounds: number,
  run: RunOptions,
): Promise<Refined> {
  const topics = labelSizes(start).length;
  const byVector = vectorAffinity(evidence.vectors, topics, run);
  const byWord = evidence.words && wordAffinity(evidence.words, topics, run);
  for (let round = 1, labels = start; ; round++) {
    const affinities = await byVector(labels);
    if (byWord) addScaled(affinities.data, (await byWord(labels)).data, WORD_WEIGHT);
    const next = bestTopics(affinities, labels, topics);
    for (const [row, topic] of evidence.pinned?.entries() ?? []) if (topic >= 0) next[row] = topic;
    const moved = next.reduce((count, label, row) => count + Number(label !== labels[row]), 0);
    if (round >= rounds || moved <= SETTLED_SHARE * labels.length) {
      return { labels: next, confidences: () => confidencesOf(affinities, next, topics) };
    }
    labels = next;
  }
}

/** Each document's best topic, except that a topic which all would leave keeps its members. */
function bestTopics({ cols, data }: Matrix, labels: Int32Array, topics: number): Int32Array {
  const isKept = new Uint8Array(topics);
  const best = labels.map((label, row) => {
    let winner = Math.max(label, 0);
    for (let topic = 0; topic < topics; topic++) {
      if (data[row * cols + topic] > data[row * cols + winner]) winner = topic;
    }
    if (winner === label) isKept[label] = 1;
    return winner;
  });
  return best.map((winner, row) => (labels[row] < 0 || isKept[labels[row]] ? winner : labels[row]));
}

function confidencesOf({ cols, data }: Matrix, labels: Int32Array, topics: number): Float32Array {
  return new Float32Array(labels.length).map((_, row) =>
    confidenceIn(data.subarray(row * cols, row * cols + topics), labels[row]),
  );
}

/** The softmax of a document's affinities, at one topic. */
export function confidenceIn(affinities: Float32Array, topic: number): number {
  let odds = 0;
  for (let other = 0; other < affinities.length; other++)
    odds += Math.exp(SHARPNESS * (affinities[other] - affinities[topic]));
  return 1 / odds;
}
