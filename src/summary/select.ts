import { range } from "../core/arrays.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import type { Coverage } from "./coverage.ts";
import type { SummarySettings } from "./options.ts";
import type { PooledSentence } from "./pool.ts";
import { Repeats } from "./repeats.ts";

const DEFAULT_SENTENCES = 3;
/** Room that is left goes only to sentences with this share of the best score. */
const WORTH_FILLING = 0.1;
/** The scores are worked out anew after each of the first choices only, so that a long summary takes linear time. */
const RESCORED = 20;

export interface Choice {
  readonly index: number;
  /** As a share of the first choice's. */
  readonly score: number;
}

/**
 * The sentences that add most to the summary and fit its length, in their original order, without repeats. There is at
 * least one. A sentence's score is what it adds, times its appeal.
 */
export function selectSentences(
  sentences: readonly PooledSentence[],
  { appeal, coverage, tfidf }: { appeal: Float64Array; coverage: Coverage; tfidf: SparseMatrix },
  { sentences: count = DEFAULT_SENTENCES, words, characters, ratio }: SummarySettings,
): Choice[] {
  const sizeOf = ({ text, words: length }: PooledSentence) =>
    words ? length : characters ? [...text].length : 1;
  let room = words ?? characters ?? (ratio ? Math.max(1, Math.round(ratio * sentences.length)) : count);
  /** The best is last. */
  const waiting = range(sentences.length);
  const rescore = () => {
    const scores = coverage.gains().map((gain, index) => gain * appeal[index]);
    waiting.sort((a, b) => scores[a] - scores[b] || b - a);
    return scores;
  };

  let scores = rescore();
  const best = waiting[waiting.length - 1];
  const bestScore = scores[best];
  const repeats = new Repeats(tfidf);
  const chosen: Choice[] = [];
  let isFilling = false;
  for (let index = waiting.pop(); index !== undefined && room > 0; index = waiting.pop()) {
    const [size, score] = [sizeOf(sentences[index]), scores[index] / bestScore];
    if (isFilling && score < WORTH_FILLING) break;
    isFilling ||= size > room;
    if (size > room || !repeats.admit(index, sentences[index].text)) continue;
    chosen.push({ index, score });
    room -= size;
    if (room === 0 || chosen.length > RESCORED) continue;
    coverage.add(index);
    scores = rescore();
  }
  return chosen.length > 0 ? chosen.sort((a, b) => a.index - b.index) : [{ index: best, score: 1 }];
}
