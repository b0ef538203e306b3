import { scramble } from "../../core/random.ts";
import type { Corpus } from "./corpus.ts";

/** So many content words in a row hardly ever recur by chance. */
const RUN = 6;

function hashOf(term: string): number {
  let hash = 0;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
  return scramble(hash);
}

/**
 * A weight for each token that is 1 in original writing and falls with the number of times its passage recurs,
 * as signatures, disclaimers and page footers do.
 */
export function originality({ texts, terms, offsets, tokens }: Corpus): Float32Array {
  // Runs are counted by hash. With four slots a token, few collide, and those lose little weight.
  const mask = 2 ** Math.ceil(Math.log2(4 * tokens.length + 1)) - 1;
  const repeats = new Uint8ClampedArray(mask + 1);
  // Ids follow the order of the texts, and would make the collisions depend on it.
  const keys = Int32Array.from(terms, hashOf);
  const slots = new Int32Array(tokens.length);
  const forEachRun = (visit: (start: number) => void) => {
    for (let text = 0; text < texts.length; text++) {
      for (let start = offsets[text]; start + RUN <= offsets[text + 1]; start++) visit(start);
    }
  };

  forEachRun((start) => {
    let hash = 0;
    for (let at = start; at < start + RUN; at++) hash = Math.imul(hash + keys[tokens[at]], 0x9e3779b1);
    slots[start] = scramble(hash) & mask;
    repeats[slots[start]]++;
  });
  const weights = new Float32Array(tokens.length).fill(1);
  forEachRun((start) => {
    const count = repeats[slots[start]];
    if (count <= 3) return;
    for (let at = start; at < start + RUN; at++) weights[at] = Math.min(weights[at], Math.sqrt(2 / count));
  });
  return weights;
}
