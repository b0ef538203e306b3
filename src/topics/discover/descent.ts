import { agglomerate, cutTree, type Merge } from "../../cluster/agglomerate.ts";
import { labelSizes, numberBySize } from "../../core/arrays.ts";
import { checkpoint, type RunOptions } from "../../core/run.ts";
import type { Evidence } from "../assign/evidence.ts";
import { FEW_DOCUMENTS } from "./leaves.ts";
import { refine } from "./refine.ts";

/** Clusters on the way down from the leaves, and the tree above them. */
export interface Level {
  readonly count: number;
  readonly labels: Int32Array;
  readonly merges: readonly Merge[];
}

/** Documents settle whenever merging has shrunk the clusters to this share, and the tree above is built anew. */
const STEP = 0.55;
const ROUNDS_BETWEEN = 2;

/** The way down from many small clusters to a few topics. It keeps each level reached, finest first. */
export class Descent {
  private readonly levels: Level[] = [];
  private readonly evidence: Evidence;
  private readonly run: RunOptions;

  constructor(evidence: Evidence, run: RunOptions) {
    this.evidence = evidence;
    this.run = run;
  }

  /** Adds a level. Clusters of a document or two, as a small corpus starts with, have nothing to settle. */
  async settle(start: Int32Array): Promise<Level> {
    const isTooFine = start.length <= FEW_DOCUMENTS && new Set(start).size > start.length / 3;
    const labels = isTooFine ? start : await this.settled(start);
    const merges = await agglomerate(this.evidence.vectors, labels);
    const level = { count: merges.length + 1, labels, merges };
    this.levels.push(level);
    return level;
  }

  /**
   * Above the leaves, a cluster that all its documents would leave is dissolved. The leaves must stay as many as were
   * asked for, and a lone document, being left out, cannot speak for its cluster.
   */
  private async settled(start: Int32Array): Promise<Int32Array> {
    const { labels, preferred } = await refine(this.evidence, start, ROUNDS_BETWEEN, this.run);
    if (this.levels.length === 0) return labels;
    const sizes = labelSizes(labels);
    return numberBySize(labels.map((label, row) => (sizes[label] > 1 ? preferred[row] : label)));
  }

  /** Merges and settles, a step at a time, until a level has no more clusters than it should. */
  async descend(countFor: (level: Level) => number): Promise<Level> {
    const [{ count: leaves }] = this.levels;
    for (let level = this.levels[this.levels.length - 1]; ; ) {
      const wanted = countFor(level);
      if (wanted >= level.count) return level;
      await checkpoint(this.run, "Merging", leaves - level.count, leaves - wanted);
      const count = Math.max(wanted, Math.floor(level.count * STEP));
      level = await this.settle(cutTree(level.labels, level.merges, count));
      if (count === wanted) return level;
    }
  }

  /** The labels of `count` clusters, or of the leaves if there are fewer. */
  async cutAt(count: number): Promise<Int32Array> {
    await this.descend((level) => (level.count * STEP > count ? count : level.count));
    const { labels, merges } = this.levels.findLast((level) => level.count >= count) ?? this.levels[0];
    return cutTree(labels, merges, count);
  }
}
