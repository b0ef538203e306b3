import { range } from "../core/arrays.ts";
import { rowColumns, rowValues, type SparseMatrix } from "../core/sparse.ts";
import type { SummarySettings } from "./options.ts";
import type { PooledSentence } from "./pool.ts";

const DEFAULT_SENTENCES = 3;
/** Sentences with at least this cosine say the same thing. */
const REPEAT = 0.6;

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
  for (const index of order) {
    if (room <= 0) break;
    const size = sizeOf(sentences[index]);
    // A scrap that merely fits is no part of a summary.
    if (size > room && chosen.length > 0) break;
    if (size > room || !repeats.admit(index, sentences[index].text)) continue;
    chosen.push(index);
    room -= size;
  }
  return chosen.length > 0 ? chosen.sort((a, b) => a - b) : order.slice(0, 1);
}

/** Tells whether a sentence repeats one admitted before. */
class Repeats {
  private readonly tfidf: SparseMatrix;
  private readonly texts = new Set<string>();
  /** For each term, the latest admitted sentences that hold it, with its weight there. */
  private readonly holders = new Map<number, [sentence: number, weight: number][]>();

  constructor(tfidf: SparseMatrix) {
    this.tfidf = tfidf;
  }

  admit(sentence: number, text: string): boolean {
    if (this.texts.has(text)) return false;
    const [terms, weights] = [rowColumns(this.tfidf, sentence), rowValues(this.tfidf, sentence)];
    const cosines = new Map<number, number>();
    for (const [at, term] of terms.entries()) {
      for (const [other, weight] of this.holders.get(term) ?? []) {
        const cosine = (cosines.get(other) ?? 0) + weight * weights[at];
        if (cosine >= REPEAT) return false;
        cosines.set(other, cosine);
      }
    }
    this.texts.add(text);
    // Common terms weigh little, and forgetting their earliest holders keeps a long summary's work linear.
    for (const [at, term] of terms.entries()) {
      this.holders.set(term, [...(this.holders.get(term) ?? []).slice(-40), [sentence, weights[at]]]);
    }
    return true;
  }
}
