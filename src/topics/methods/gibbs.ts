import type { Range } from "../../compute/parallel.ts";
import type { Matrix } from "../../core/matrix.ts";
import { scramble } from "../../core/random.ts";

/** The state of LDA's sampler. Document i has the tokens from `offsets[i]` up to `offsets[i + 1]`. */
export interface Chain {
  readonly offsets: Int32Array;
  /** Each token's word, and the topic last drawn for it. */
  readonly words: Int32Array;
  readonly drawn: Int32Array;
  /** How many of each word's tokens each topic had when the sweep began. */
  readonly wordTopics: Matrix;
  /** How many of each document's tokens each topic had, summed over the sweeps that are kept. */
  readonly shares: Matrix;
}

interface Sweep extends Chain, Range {
  /** How many tokens each topic had when the sweep began. */
  readonly totals: Float64Array;
  readonly seed: number;
  readonly isKept: boolean;
}

/** The Dirichlet prior of a topic's words. That of a document's topics is one over their number. */
const BETA = 0.05;

/**
 * Draws a topic for each token of some documents, as Griffiths and Steyvers (2004) do. It is the distributed sampler of
 * Newman et al. (2009) with a part for every document: each sees the others as they were when the sweep began, and
 * each token has its own random number, so threads cannot change the result.
 */
export function sampleDocuments(sweep: Sweep): void {
  const { offsets, words, drawn, totals, shares, seed, isKept, start, end } = sweep;
  const { rows: vocabulary, cols: topics, data: wordTopics } = sweep.wordTopics;
  const alpha = 1 / topics;
  const scales = totals.map((total) => 1 / (total + vocabulary * BETA));
  const counts = new Int32Array(topics);
  // The part of a topic's odds that does not depend on the word.
  const leanings = new Float64Array(topics);
  const running = new Float64Array(topics);
  for (let row = start; row < end; row++) {
    const last = offsets[row + 1];
    counts.fill(0);
    for (let at = offsets[row]; at < last; at++) counts[drawn[at]]++;
    for (let topic = 0; topic < topics; topic++) leanings[topic] = (counts[topic] + alpha) * scales[topic];
    for (let at = offsets[row]; at < last; at++) {
      const first = words[at] * topics;
      const old = drawn[at];
      const leaning = leanings[old];
      // The token itself is left out. Its present topic is weighed first, as most tokens stay.
      const staying = (leaning - scales[old]) * (wordTopics[first + old] - 1 + BETA);
      let total = staying;
      leanings[old] = 0;
      for (let topic = 0; topic < topics; topic++) {
        total += leanings[topic] * (wordTopics[first + topic] + BETA);
        running[topic] = total;
      }
      leanings[old] = leaning;
      const point = total * (scramble((seed + Math.imul(at, 0x9e3779b9)) | 0) >>> 2) * 2 ** -30;
      if (point < staying) continue;
      let topic = 0;
      while (running[topic] <= point) topic++;
      drawn[at] = topic;
      leanings[old] = (--counts[old] + alpha) * scales[old];
      leanings[topic] = (++counts[topic] + alpha) * scales[topic];
    }
    if (isKept)
      for (let topic = 0; topic < topics; topic++) shares.data[row * topics + topic] += counts[topic];
  }
}

export const sampler = { module: import.meta.url, run: sampleDocuments };

/** Brings `wordTopics` up to date, and returns how many tokens each topic has. */
export function recount({ words, drawn, wordTopics: { cols, data } }: Chain): Float64Array {
  data.fill(0);
  for (let at = 0; at < words.length; at++) data[words[at] * cols + drawn[at]]++;
  const totals = new Float64Array(cols);
  for (let at = 0; at < data.length; ) for (let topic = 0; topic < cols; topic++) totals[topic] += data[at++];
  return totals;
}
