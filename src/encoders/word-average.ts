import { type Matrix, normalizeRows, rowOf, zeros } from "../core/matrix.ts";
import { checkTexts } from "../core/options.ts";
import { forEachWithBreaks } from "../core/run.ts";
import type { WordVectors } from "../models/word-vectors/read.ts";
import { STOP, verbatim } from "../text/analyzer.ts";
import { hasHan } from "../text/characters.ts";
import type { TextOptions } from "../text/options.ts";
import { simplify } from "../text/words/chinese.ts";
import { Lexicon } from "../text/words/lexicon.ts";
import { spellingOf } from "../text/words/terms.ts";
import type { Encoder } from "./encoder.ts";

/** Encodes a text as the mean of its words' vectors, leaving out stop words and unknown words. */
export function wordAverageEncoder(table: WordVectors, options: TextOptions): Encoder<Matrix> {
  return {
    dimensions: table.dimensions,
    async encode(texts, run = {}) {
      checkTexts(texts);
      const { analyzer } = Lexicon.for(verbatim(options));
      const known = new Map<number, Float32Array[]>();
      const vectors = zeros(texts.length, table.dimensions);
      await forEachWithBreaks(texts, run, "Encoding", (text, row) => {
        const total = rowOf(vectors, row);
        const { spellings, kinds } = analyzer.analyze(text);
        for (const [at, spelling] of spellings.entries()) {
          if (kinds[at] === STOP) continue;
          const parts = known.get(spelling) ?? lookUp(table, spellingOf(analyzer.spellings[spelling]));
          known.set(spelling, parts);
          for (const part of parts) for (let i = 0; i < total.length; i++) total[i] += part[i];
        }
      });
      return normalizeRows(vectors);
    },
  };
}

/** A word as written, or in lower case or simplified; for one that is missing, its characters or words. */
function lookUp(table: WordVectors, word: string): Float32Array[] {
  const isChinese = hasHan(word);
  const folded = isChinese ? simplify(word) : word.toLowerCase();
  const vector = table.vectorOf(word) ?? table.vectorOf(folded);
  if (vector) return [vector];
  if (isChinese) return [...folded].flatMap((character) => table.vectorOf(character) ?? []);
  return word.includes(" ") ? word.split(" ").flatMap((part) => lookUp(table, part)) : [];
}
