import { rangesOf, TaskGroup } from "../../compute/parallel.ts";
import type { Executor } from "../../compute/stream.ts";
import { labelSizes, range } from "../../core/arrays.ts";
import { rowOf } from "../../core/matrix.ts";
import type { RunOptions } from "../../core/run.ts";
import { sliceSparseRows } from "../../core/sparse.ts";
import { shareVectors, sliceVectors } from "../../core/vectors.ts";
import { collect } from "../../text/corpus/batches.ts";
import { affinitiesOf, profiler, SHARPNESS, type Tables, TILE } from "../assign/affinity.ts";
import type { Evidence } from "../assign/evidence.ts";

export interface Assignment {
  readonly labels: Int32Array;
  readonly confidences: Float32Array;
}

interface Refined {
  readonly labels: Int32Array;
  /** The same, but for documents that were held back so that their topic would not be empty. */
  readonly preferred: Int32Array;
  readonly confidences: () => Promise<Float32Array>;
}

const SETTLED_SHARE = 0.005;
/** Documents are judged in blocks, so that memory does not grow with their number times that of the topics. */
const MOST = { tiles: 32, affinities: 4_000_000 };

/**
 * Moves every document, unlabelled ones too, to the topic that it fits best, for up to `rounds` rounds.
 * One that is pinned to a topic, rather than to -1, stays there. An executor, if given, does the first round.
 */
export async function refine(
  evidence: Evidence & { readonly pinned?: Int32Array },
  start: Int32Array,
  rounds: number,
  run: RunOptions,
  executor?: Executor,
): Promise<Refined> {
  const topics = labelSizes(start).length;
  const profilesOf = profiler(evidence, topics, run);
  const judge = blockJudge(evidence, topics, run);
  for (let round = 1, labels = start; ; round++) {
    const model = await profilesOf(labels);
    const preferred = new Int32Array(
      await judge(model, labels, undefined, round === 1 ? executor : undefined),
    );
    const next = keepingEveryTopic(preferred, labels, topics);
    for (const [row, topic] of evidence.pinned?.entries() ?? []) if (topic >= 0) next[row] = topic;
    let moved = 0;
    for (let row = 0; row < next.length; row++) if (next[row] !== labels[row]) moved++;
    if (round >= rounds || moved <= SETTLED_SHARE * labels.length)
      return { labels: next, preferred, confidences: () => judge(model, labels, next) };
    labels = next;
  }
}

interface Block extends Evidence {
  readonly model: Tables;
  readonly labels: Int32Array;
  readonly chosen?: Int32Array;
}

/** For each document of a block: its best topic or, once topics are `chosen`, its confidence in that one. */
export async function judgeBlock({ model, labels, chosen, ...evidence }: Block): Promise<Float32Array> {
  const affinities = await affinitiesOf(evidence, labels, model);
  const { rows, cols, data } = affinities;
  if (chosen)
    return new Float32Array(rows).map((_, row) => confidenceIn(rowOf(affinities, row), chosen[row]));
  const best = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    let winner = Math.max(labels[row], 0);
    for (let topic = 0; topic < cols; topic++)
      if (data[row * cols + topic] > data[row * cols + winner]) winner = topic;
    best[row] = winner;
  }
  return best;
}

/** Makes a function that runs `judgeBlock` over all the documents. */
function blockJudge({ vectors, words }: Evidence, topics: number, run: RunOptions) {
  const { rows } = vectors;
  const kernel = { module: import.meta.url, run: judgeBlock, isQuick: true };
  const group = new TaskGroup(run, (words?.values.length ?? 0) * 1e-4 + rows * topics * 2e-5);
  const shared = group.size > 1 ? shareVectors(vectors) : vectors;
  const mostTiles = Math.min(MOST.tiles, Math.ceil(MOST.affinities / topics / TILE));

  return async (model: Tables, labels: Int32Array, chosen?: Int32Array, executor?: Executor) => {
    const tiles = executor ? mostTiles : Math.min(mostTiles, Math.ceil(rows / group.size / TILE));
    const parts = rangesOf(rows, tiles * TILE);
    const blocks = parts.map(({ start, end }) => ({
      model,
      vectors: sliceVectors(shared, start, end),
      words: words && sliceSparseRows(words, start, end),
      labels: labels.slice(start, end),
      chosen: chosen?.slice(start, end),
    }));
    async function* batches() {
      for (const [at, { start, end }] of parts.entries())
        yield {
          task: blocks[at],
          ids: () => range(end - start).map((row) => start + row),
        };
    }
    const found = executor
      ? (await collect(executor(kernel, batches(), run))).map(([, result]) => result)
      : await group.map(kernel, blocks);
    const all = new Float32Array(rows);
    for (const [at, { start }] of parts.entries()) all.set(found[at], start);
    return all;
  };
}

/** A topic which all would leave keeps its members. */
function keepingEveryTopic(best: Int32Array, labels: Int32Array, topics: number): Int32Array {
  const isKept = new Uint8Array(topics);
  for (let row = 0; row < best.length; row++) if (best[row] === labels[row]) isKept[best[row]] = 1;
  return best.map((topic, row) => (labels[row] >= 0 && !isKept[labels[row]] ? labels[row] : topic));
}

/** The softmax of a document's affinities, at one topic. */
function confidenceIn(affinities: Float32Array, topic: number): number {
  let odds = 0;
  for (let other = 0; other < affinities.length; other++)
    odds += Math.exp(SHARPNESS * (affinities[other] - affinities[topic]));
  return 1 / odds;
}
