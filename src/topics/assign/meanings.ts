/** What the built-in word table says of texts. */
import { multiplySparse } from "../../compute/products.ts";
import { dot, type Matrix, rowOf, sliceRows, zeros } from "../../core/matrix.ts";
import { renumber } from "../../core/renumber.ts";
import type { RunOptions } from "../../core/run.ts";
import { addTermVector, rarityOf } from "../../encoders/built-in/term-vectors.ts";
import { DIMENSIONS } from "../../encoders/built-in/word-table.ts";
import { hasHan } from "../../text/characters.ts";
import { type Corpus, countTerms, pickTexts } from "../../text/corpus/corpus.ts";

export interface Meanings {
  /** The sum of each text's word vectors, in which rare words weigh more and repeats count less and less. */
  readonly vectors: Matrix;
  /** 1 for a text in Chinese. */
  readonly languages: Uint8Array;
  /** The mean share of a text's words that the table knows. */
  readonly coverage: number;
  /** How many different words a text has, as a geometric mean. */
  readonly length: number;
}

/** The rarity of the very commonest words, which therefore weigh nearly nothing. */
const LEAST_RARITY = 2.3;
/** Chinese texts borrow far more from English than the other way round. */
const CHINESE_FROM = 0.25;

export async function meaningsOf(
  corpus: Corpus,
  rows: readonly number[],
  run: RunOptions,
): Promise<Meanings> {
  const picked = pickTexts(corpus, rows);
  const terms = renumber(picked.tokens).map((term) => corpus.terms[term]);
  const counts = countTerms({ ...picked, terms });
  const { vectors, places, known } = distinctVectors(terms);
  const rarities = new Float32Array(terms.map(rarityOf));
  const isChinese = Uint8Array.from(terms, (term) => Number(hasHan(term)));

  const { offsets, columns, values } = counts;
  const languages = new Uint8Array(rows.length);
  let [covered, logLengths] = [0, 0];
  for (let row = 0; row < rows.length; row++) {
    const length = offsets[row + 1] - offsets[row];
    let chinese = 0;
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const term = columns[at];
      values[at] = (values[at] > 1 ? 1 + Math.log(values[at]) : 1) * (rarities[term] - LEAST_RARITY);
      columns[at] = places[term];
      chinese += isChinese[term];
      covered += known[term] / length;
    }
    languages[row] = Number(chinese > CHINESE_FROM * length);
    logLengths += Math.log(length || 1);
  }
  return {
    vectors: await multiplySparse({ ...counts, cols: vectors.rows }, vectors, run),
    languages,
    coverage: covered / (rows.length || 1),
    length: Math.exp(logLengths / (rows.length || 1)),
  };
}

/** The terms' vectors, with the row of each. Half the terms of a large corpus may be unknown, and share row 0. */
function distinctVectors(terms: readonly string[]) {
  const all = zeros(terms.length + 1, DIMENSIONS);
  const [places, known] = [new Int32Array(terms.length), new Float32Array(terms.length)];
  let next = 1;
  for (const [id, term] of terms.entries()) {
    const vector = rowOf(all, next);
    addTermVector(term, 1, vector, 0);
    // A vector that is guessed from a word's parts is shorter, and counts as partly known.
    known[id] = Math.min(1, 2 * dot(vector, vector));
    if (known[id] > 0) places[id] = next++;
  }
  return { vectors: sliceRows(all, 0, next), places, known };
}
