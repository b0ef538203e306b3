import { scramble } from "../../core/random.ts";
import type { Corpus } from "./corpus.ts";
import { termHashes } from "./digests.ts";

/** So many content words in a row hardly ever recur by chance. */
const RUN = 6;

/**
 * A weight for each token that is 1 in original writing and falls with the number of times its passage recurs,
 * as signatures, disclaimers and page footers do.
 */
export function originality(corpus: Corpus): Float32Array {
  const { tokens } = corpus;
  // Runs are counted by hash. With four slots a token, few collide, and those lose little weight.
  const mask = 2 ** Math.ceil(Math.log2(4 * tokens.length + 1)) - 1;
  const repeats = new Uint8ClampedArray(mask + 1);
  const slots = slotsOfRuns(corpus, mask);
  for (let start = 0; start < slots.length; start++) if (slots[start] >= 0) repeats[slots[start]]++;

  const weights = new Float32Array(tokens.length).fill(1);
  for (let start = 0; start < slots.length; start++) {
    const count = slots[start] < 0 ? 0 : repeats[slots[start]];
    if (count <= 3) continue;
    for (let at = start; at < start + RUN; at++) weights[at] = Math.min(weights[at], Math.sqrt(2 / count));
  }
  return weights;
}

/** For each token, the slot of the run that it starts, or -1 where its text ends too soon. */
function slotsOfRuns(corpus: Corpus, mask: number): Int32Array {
  const { texts, offsets, tokens } = corpus;
  const keys = termHashes(corpus);
  const slots = new Int32Array(tokens.length).fill(-1);
  for (let text = 0; text < texts.length; text++) {
    for (let start = offsets[text]; start + RUN <= offsets[text + 1]; start++) {
      let hash = 0;
      for (let at = start; at < start + RUN; at++) hash = Math.imul(hash + keys[tokens[at]], 0x9e3779b1);
      slots[start] = scramble(hash) & mask;
    }
  }
  return slots;
}
