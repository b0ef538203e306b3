import type { SparseMatrix } from "../core/sparse.ts";
import { widthOf } from "../text/characters.ts";
import type { PooledSentence } from "./pool.ts";

const PERSONAL = /\b(?:I|me|[Mm]y|[Ww]e|[Oo]ur|[Yy]our?)\b|[我你您咱]/;
const QUOTE = /["“”「」]/;
const STARTS_MIDWAY = /^[a-z]+ /;
const ENDS_WITH_STOP = /[.!?。！？…]["'”’」』)）]*$/;
const POINTS_BACK =
  /^(?:(?:He|She|They|It|His|Her|Their|This|These|That|But|And|However|Meanwhile|Also)\b|[他她它]|此外|另外|另一方面|同时|但|而|对此|因此|至此|还有)/;
/** Sentences wider than this many columns lose a little, or their many links would always win. */
const COMFORTABLE_WIDTH = 130;
/** What is left of the score of a sentence that makes little sense out of its place. */
const OUT_OF_PLACE = 0.7;
const MIDWAY_IN_PILE = 0.3;

/** The share of sentences that say "I", "we" or "you" outside a quotation. */
export function talkShare(sentences: readonly PooledSentence[]): number {
  return sentences.filter(({ text }) => PERSONAL.test(text) && !QUOTE.test(text)).length / sentences.length;
}

/** From 0 to 1, how well each sentence would serve in a summary, whatever it is about. */
export function fitness(sentences: readonly PooledSentence[], { offsets, columns }: SparseMatrix): number[] {
  const meanTerms = columns.length / sentences.length;
  // A pile of documents has sentences to spare, and each that is chosen must stand alone.
  const isPile = sentences[0].document !== sentences[sentences.length - 1].document;
  return sentences.map(({ text }, at) => {
    const substance = Math.min(1, (offsets[at + 1] - offsets[at] + 1e-6) / meanTerms) ** (isPile ? 1 : 0.25);
    const brevity = Math.min(1, COMFORTABLE_WIDTH / widthOf(text)) ** 0.25;
    if (STARTS_MIDWAY.test(text)) return substance * brevity * (isPile ? MIDWAY_IN_PILE : OUT_OF_PLACE);
    const isOutOfPlace =
      !ENDS_WITH_STOP.test(text) ||
      (PERSONAL.test(text) && QUOTE.test(text)) ||
      (isPile && POINTS_BACK.test(text));
    return substance * brevity * (isOutOfPlace ? OUT_OF_PLACE : 1);
  });
}
