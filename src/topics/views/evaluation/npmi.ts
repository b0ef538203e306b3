import { sum } from "../../../core/arrays.ts";
import type { Corpus } from "../../../text/corpus/corpus.ts";

type Tokens = Pick<Corpus, "offsets" | "tokens">;

const WINDOW = 10;
const EPSILON = 1e-12;

/**
 * The mean normalized pointwise mutual information (Bouma, 2009) between some distinct terms, in sliding windows, as
 * gensim's c_npmi counts it. Fewer than two terms score 0.
 */
export function npmi(corpus: Tokens, terms: readonly number[]): number {
  const { windows, together } = countWindows(corpus, terms);
  const scores = terms.flatMap((_, a) =>
    terms.slice(0, a).map((_, b) => {
      const [joint, first, second] = [together[a][b], together[a][a], together[b][b]].map((n) => n / windows);
      // Words that share every window tell nothing of each other, and would divide zero by zero.
      return joint === 1 ? 0 : Math.log((joint + EPSILON) / (first * second)) / -Math.log(joint + EPSILON);
    }),
  );
  return sum(scores) / (scores.length || 1);
}

/** How many windows hold each pair of at most 31 terms. A text shorter than a window, even an empty one, is one window. */
function countWindows({ offsets, tokens }: Tokens, terms: readonly number[]) {
  const bits = new Int32Array(Math.max(-1, ...terms) + 1);
  for (const [at, term] of terms.entries()) bits[term] = 1 << at;
  const bitAt = (at: number) => (tokens[at] < bits.length ? bits[tokens[at]] : 0);
  const windowsBySet = new Map<number, number>();
  let windows = 0;
  for (let text = 0; text + 1 < offsets.length; text++) {
    const [first, end] = [offsets[text], offsets[text + 1]];
    let next = first;
    let present = 0;
    while (next < Math.min(end, first + WINDOW)) present |= bitAt(next++);
    for (; ; next++) {
      windows++;
      if (present) windowsBySet.set(present, (windowsBySet.get(present) ?? 0) + 1);
      if (next === end) break;
      // gensim forgets a word that slides out even if the window holds it again, and published figures rest on that.
      present = (present & ~bitAt(next - WINDOW)) | bitAt(next);
    }
  }
  const together = terms.map(() => new Float64Array(terms.length));
  for (const [set, count] of windowsBySet) {
    const held = [...terms.keys()].filter((at) => set & (1 << at));
    for (const a of held) for (const b of held) together[a][b] += count;
  }
  return { windows, together };
}
