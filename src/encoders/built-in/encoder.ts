import { type Matrix, normalizeRows, zeros } from "../../core/matrix.ts";
import { checkTexts } from "../../core/options.ts";
import { forEachWithBreaks } from "../../core/run.ts";
import { CONTENT, verbatim } from "../../text/analyzer.ts";
import type { TextOptions } from "../../text/options.ts";
import { Lexicon } from "../../text/words/lexicon.ts";
import type { Encoder } from "../encoder.ts";
import { addTermVector, rarityOf } from "./term-vectors.ts";
import { DIMENSIONS } from "./word-table.ts";

/** The rarity of the very commonest words, which therefore weigh nearly nothing. */
const LEAST_RARITY = 2.3;

/** Encodes a text as the mean of its words' built-in vectors. Rare words weigh more, and repeats count less and less. */
export function builtInEncoder(options: TextOptions): Encoder<Matrix> {
  return {
    dimensions: DIMENSIONS,
    async encode(texts, run = {}) {
      checkTexts(texts);
      const vectors = zeros(texts.length, DIMENSIONS);
      await forEachWithBreaks(texts, run, "Encoding", (text, row) => {
        for (const [term, count] of countTerms(text, options)) {
          const weight = (1 + Math.log(count)) * (rarityOf(term) - LEAST_RARITY);
          addTermVector(term, weight, vectors.data, row * DIMENSIONS);
        }
      });
      return normalizeRows(vectors);
    },
  };
}

function countTerms(text: string, options: TextOptions): Map<string, number> {
  const { analyzer } = Lexicon.for(verbatim(options));
  const { terms, kinds } = analyzer.analyze(text);
  const counts = new Map<string, number>();
  for (let at = 0; at < terms.length; at++) {
    const term = analyzer.terms[terms[at]];
    if (kinds[at] === CONTENT) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  return counts;
}
