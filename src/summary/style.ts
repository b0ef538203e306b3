import type { SparseMatrix } from "../core/sparse.ts";
import { widthOf } from "../text/characters.ts";
import type { Pool, PooledSentence } from "./pool.ts";

const PERSONAL = /\b(?:I|me|[Mm]y|[Ww]e|[Oo]ur|[Yy]our?)\b|[我你您咱]/;
const QUOTE = /["“”「」]/;
const STARTS_MIDWAY = /^[a-z]+ /;
const ENDS_WITH_STOP = /[.!?。！？…]["'”’」』)）]*$/;
const POINTS_BACK =
  /^(?:(?:He|She|They|It|His|Her|Their|This|These|That|But|And|However|Meanwhile|Also)\b|[他她它]|此外|另外|另一方面|同时|但|而|对此|因此|至此|还有)/;
/** What is left of the score of a sentence that makes little sense out of its place. */
const OUT_OF_PLACE = 0.7;
const MIDWAY_IN_PILE = 0.3;
/** A sentence costs its width in columns, and this much besides, so that the shortest do not always win. */
const OVERHEAD = { inText: 100, inPile: 60 };

/** The share of sentences that say "I", "we" or "you" outside a quotation. */
export function talkShare(sentences: readonly PooledSentence[]): number {
  return sentences.filter(({ text }) => PERSONAL.test(text) && !QUOTE.test(text)).length / sentences.length;
}

/** How well each sentence would serve in a summary for the room that it takes, whatever it is about. */
export function fitness(pool: Pool, { offsets, columns }: SparseMatrix): number[] {
  const { sentences, isPile } = pool;
  const meanTerms = columns.length / sentences.length;
  const agreement = isPile ? toneAgreement(pool) : [];
  return sentences.map(({ text }, at) => {
    const terms = offsets[at + 1] - offsets[at];
    const substance = Math.min(1, (terms + 1e-6) / meanTerms);
    const isMidway = STARTS_MIDWAY.test(text);
    const isOutOfPlace = isMidway || !ENDS_WITH_STOP.test(text) || (PERSONAL.test(text) && QUOTE.test(text));
    if (!isPile)
      return (substance ** 0.25 * (isOutOfPlace ? OUT_OF_PLACE : 1)) / (widthOf(text) + OVERHEAD.inText);
    // A pile has sentences to spare. Each that is chosen should stand alone, and make one point rather than many.
    const alone = isMidway ? MIDWAY_IN_PILE : isOutOfPlace || POINTS_BACK.test(text) ? OUT_OF_PLACE : 1;
    return (substance * alone * agreement[at]) / (widthOf(text) + OVERHEAD.inPile) / Math.sqrt(1 + terms);
  });
}

/** 1 for each sentence, but less for one that praises among complaints, or the reverse, the rarer its side is. */
function toneAgreement(pool: Pool): number[] {
  const tones = pool.tones();
  const ofDocuments = pool.titles.map(() => 0);
  for (const [at, { document }] of pool.sentences.entries()) ofDocuments[document] += tones[at];
  const sideOf = (sign: number) => 0.1 + ofDocuments.filter((tone) => Math.sign(tone) === sign).length;
  const odds = sideOf(1) / sideOf(-1);
  return tones.map((tone) => Math.min(1, odds ** Math.sign(tone)));
}
