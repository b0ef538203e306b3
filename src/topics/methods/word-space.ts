import { multiplySparse } from "../../compute/products.ts";
import { commonest, topIndices } from "../../core/arrays.ts";
import { type Matrix, normalizeRows, rowOf } from "../../core/matrix.ts";
import { OptionError } from "../../core/options.ts";
import { runOf } from "../../core/run.ts";
import { columnCounts, pickSparseRows, transpose } from "../../core/sparse.ts";
import { isSparse, type Vectors } from "../../core/vectors.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { spellingOf } from "../../text/words/terms.ts";
import type { TopicSettings } from "../options.ts";
import type { BagOfWords } from "./bag-of-words.ts";

/** The commonest words, in the space of the documents' vectors. */
export interface WordSpace {
  /** Of unit length, or zero for a word that the encoder does not know. */
  readonly vectors: Matrix;
  /** How many documents hold the word of each row. */
  readonly frequencies: readonly number[];
  /** The row of each word of the bag, or -1 for a rare or unknown one. */
  readonly rowOfWord: Int32Array;
}

const VOCABULARY = 10_000;
const SPELLINGS_SEEN = 30;

/** A fixed encoder encodes each word. Otherwise a word lies amid its documents, which is how LSA folds one in. */
export async function wordSpace(
  bag: BagOfWords,
  documents: Vectors,
  settings: TopicSettings,
): Promise<WordSpace> {
  const counts = columnCounts(bag.weights);
  const words = topIndices(counts, VOCABULARY);
  const { encoder } = settings;
  const terms = words.map((word) => bag.terms[word]);
  const dense = denseOnly(documents, settings);
  const vectors =
    typeof encoder === "object"
      ? unitCopy(denseOnly(await encoder.encode(spell(bag.corpus, terms), runOf(settings)), settings))
      : normalizeRows(
          await multiplySparse(pickSparseRows(transpose(bag.weights), words), unitCopy(dense), settings),
        );
  const rowOfWord = new Int32Array(counts.length).fill(-1);
  for (const [row, word] of words.entries()) if (rowOf(vectors, row).some(Boolean)) rowOfWord[word] = row;
  return { vectors, frequencies: words.map((word) => counts[word]), rowOfWord };
}

const unitCopy = (matrix: Matrix) => normalizeRows({ ...matrix, data: matrix.data.slice() });

function denseOnly(vectors: Vectors, { method }: TopicSettings): Matrix {
  if (!isSparse(vectors)) return vectors;
  throw new OptionError("encoder", "discovery.needsDenseVectors", { method });
}

/** Each term's commonest spelling, since a term itself may be a stem. */
function spell({ texts, terms, offsets, tokens, starts, ends }: Corpus, wanted: readonly number[]): string[] {
  const seen = new Array<string[] | undefined>(terms.length).fill(undefined);
  for (const term of wanted) seen[term] = [];
  for (const [index, text] of texts.entries()) {
    for (let at = offsets[index]; at < offsets[index + 1]; at++) {
      const spellings = seen[tokens[at]];
      if (spellings && spellings.length < SPELLINGS_SEEN) spellings.push(text.slice(starts[at], ends[at]));
    }
  }
  return wanted.map((term) => spellingOf(commonest(seen[term] ?? [])[0] ?? terms[term]));
}
