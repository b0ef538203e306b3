import { fillEmptyClusters } from "../../cluster/k-means.ts";
import { argmax, sum } from "../../core/arrays.ts";
import { type Matrix, rowOf } from "../../core/matrix.ts";
import type { Evidence } from "../assign/evidence.ts";
import type { Assignment } from "../discover/assignment.ts";
import type { TopicSettings } from "../options.ts";
import type { BagOfWords } from "./bag-of-words.ts";

/** What a model that sees each document as a mix of topics is given. */
export interface MixtureTask {
  readonly bag: BagOfWords;
  /** The distinct documents that have words. There are at least `topics`. */
  readonly rows: readonly number[];
  readonly topics: number;
  readonly evidence: () => Promise<Evidence>;
  readonly settings: TopicSettings;
}

export interface Mixture {
  readonly topics: number;
  /** How much of each topic each of the rows has, on any scale. Spare columns hold zeros. */
  readonly shares: Matrix;
  /** How well a word names a topic, given the share of the topic's documents that hold it. */
  readonly scoreOf: (topic: number, word: number, share: number) => number;
}

/** Gives each document its largest topic, with that topic's share of it as the confidence. No topic stays empty. */
export function assignByShares(shares: Matrix, topics: number): Assignment {
  const totals = new Float32Array(shares.rows).map((_, row) => sum(rowOf(shares, row)));
  const shareOf = (row: number, topic: number) => shares.data[row * shares.cols + topic] / (totals[row] || 1);
  const labels = Int32Array.from(totals, (total, row) => (total > 0 ? argmax(rowOf(shares, row)) : -1));
  fillEmptyClusters(
    labels,
    topics,
    (row, topic) => shareOf(row, topic) - shareOf(row, Math.max(0, labels[row])),
  );
  return {
    labels,
    confidences: Float32Array.from(labels, (label, row) => (label < 0 ? 0 : shareOf(row, label))),
  };
}
