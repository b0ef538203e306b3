import { scramble } from "../../core/random.ts";
import type { Corpus } from "./corpus.ts";

/** A hash for each term. Its id follows the order of the texts, and this does not. */
export function termHashes({ terms }: Corpus): Int32Array {
  return Int32Array.from(terms, (term) => {
    let hash = 0;
    for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), 0x01000193);
    return scramble(hash);
  });
}

/** A short string for each text that its terms alone decide, so that no signature changes it. It is blank for no terms. */
export function digestsOf(corpus: Corpus): string[] {
  const { texts, offsets, tokens } = corpus;
  const hashes = termHashes(corpus);
  return texts.map((_, text) => {
    if (offsets[text] === offsets[text + 1]) return "";
    let low = 0;
    let high = 0;
    for (let at = offsets[text]; at < offsets[text + 1]; at++) {
      low = Math.imul(low ^ hashes[tokens[at]], 0x01000193);
      high = scramble(high + hashes[tokens[at]]);
    }
    return String.fromCharCode(0x23, low, low >>> 16, high, high >>> 16);
  });
}
