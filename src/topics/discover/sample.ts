import { range } from "../../core/arrays.ts";
import { scramble } from "../../core/random.ts";

/** LSA's axes are learnt from this many distinct documents at most, and so many shape the topics. More add nothing. */
export const FITTED = 50_000;

/**
 * The rows in a random order that their texts alone decide. Every sample and every starting point is taken from its
 * head, so the order of the rows changes nothing, and a few rows more or less leave most choices as they were.
 */
export function shuffledByText(texts: readonly string[], seed = 0): number[] {
  const keys = Int32Array.from(texts, (text) => {
    let hash = scramble(seed + 1);
    for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
    return scramble(hash);
  });
  return range(texts.length).sort(
    (a, b) => keys[a] - keys[b] || Number(texts[a] > texts[b]) - Number(texts[a] < texts[b]),
  );
}
