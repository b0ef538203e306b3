import { range } from "../core/arrays.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import type { SummarySettings } from "./options.ts";
import type { PooledSentence } from "./pool.ts";
import { Repeats } from "./repeats.ts";

const DEFAULT_SENTENCES = 3;
/** Room that is left goes only to sentences with this share of the best score. */
const WORTH_FILLING = 0.25;

/** The best sentences that fit the length, in their original order, without repeats. There is at least one. */
export function selectSentences(
  sentences: readonly PooledSentence[],
  scores: Float64Array,
  tfidf: SparseMatrix,
  { sentences: count = DEFAULT_SENTENCES, words, characters, ratio }: SummarySettings,
): number[] {
  const sizeOf = ({ text, words: length }: PooledSentence) =>
    words ? length : characters ? [...text].length : 1;
  let room = words ?? characters ?? (ratio ? Math.max(1, Math.round(ratio * sentences.length)) : count);
  const order = range(sentences.length).sort((a, b) => scores[b] - scores[a]);
  const repeats = new Repeats(tfidf);
  const chosen: number[] = [];
  let isFilling = false;
  for (const index of order) {
    if (room <= 0 || (isFilling && scores[index] < WORTH_FILLING * scores[order[0]])) break;
    const size = sizeOf(sentences[index]);
    isFilling ||= size > room;
    if (size > room || !repeats.admit(index, sentences[index].text)) continue;
    chosen.push(index);
    room -= size;
  }
  return chosen.length > 0 ? chosen.sort((a, b) => a - b) : order.slice(0, 1);
}
