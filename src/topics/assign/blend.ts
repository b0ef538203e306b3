/**
 * The default vectors: an encoder's if there is one, the built-in word table's and the corpus's own LSA, side by side.
 * The table knows that 篮板 and 助攻 belong together before it has seen a text; only LSA knows the corpus's jargon.
 */
import { rangesOf } from "../../compute/parallel.ts";
import { multiplySparse } from "../../compute/products.ts";
import { range, sum } from "../../core/arrays.ts";
import {
  addScaled,
  type Matrix,
  normalize,
  normalizeRows,
  pickRows,
  rowOf,
  zeros,
} from "../../core/matrix.ts";
import { checkpoint, type RunOptions } from "../../core/run.ts";
import { pickSparseRows, type SparseMatrix } from "../../core/sparse.ts";
import type { Corpus } from "../../text/corpus/corpus.ts";
import { type Evidence, FULL_WORD_WEIGHT, LANGUAGES } from "./evidence.ts";
import { type Meanings, meaningsOf } from "./meanings.ts";

export interface Blend {
  /** How much of a cosine is each view's: LSA's, the table's, and then the encoder's. */
  readonly shares: readonly number[];
  /** The views' means side by side, a row a language. Taking them away leaves a text's subject without its language. */
  readonly means: Matrix;
  readonly wordWeight: number;
}

/** What the views are made from, a row a text. */
export interface Sources {
  readonly corpus: Corpus;
  readonly words: SparseMatrix;
  /** LSA's, a row a feature. */
  readonly axes: Matrix;
  readonly encoded?: Matrix;
}

interface Views extends Omit<Meanings, "vectors"> {
  /** Their rows have unit length, or are zero. */
  readonly views: readonly Matrix[];
}

/** In texts of this many words, those that recur count half as much as they can. */
const ENOUGH_WORDS = 20;
/** The share of a cosine that an encoder takes from the other two. */
const ENCODER_SHARE = 0.5;
/** A mean is shrunk as if by this many texts at the origin, or a handful of texts would have nothing in common left. */
const PRIOR_TEXTS = 10;
/** Texts are blended this many at a time, which bounds the memory of their word vectors. */
const BLOCK = 32_768;

async function viewsOf(sources: Sources, rows: readonly number[], run: RunOptions): Promise<Views> {
  const { corpus, words, axes, encoded } = sources;
  const { vectors, ...table } = await meaningsOf(corpus, rows, run);
  const views = [await multiplySparse(pickSparseRows(words, rows), axes, run), vectors];
  if (encoded) views.push(pickRows(encoded, rows));
  return { views: views.map(normalizeRows), ...table };
}

/**
 * Learns a blend from a sample of distinct texts, and blends all. `recurrence` is the share of the corpus's words that
 * another text has too. What the corpus teaches, it teaches by pairs of such words in one text. So its own evidence counts
 * by the square of that share and by the length of its texts, and in full for words that the table does not know.
 */
export async function fitBlend(
  sources: Sources,
  sample: readonly number[],
  recurrence: number,
  run: RunOptions,
) {
  const sampled = await viewsOf(sources, sample, run);
  const { views, languages, coverage, length } = sampled;
  const means = zeros(LANGUAGES, sum(views.map(({ cols }) => cols)));
  const sizes = range(LANGUAGES).map((language) => languages.filter((own) => own === language).length);
  for (const [row, language] of languages.entries()) {
    let start = language * means.cols;
    for (const view of views) {
      addScaled(
        means.data.subarray(start, start + view.cols),
        rowOf(view, row),
        1 / (sizes[language] + PRIOR_TEXTS),
      );
      start += view.cols;
    }
  }

  const own = recurrence ** 2 * (length / (length + ENOUGH_WORDS));
  const lsa = 1 - coverage * (1 - own);
  const encoder = sources.encoded ? ENCODER_SHARE : 0;
  const shares = [(1 - encoder) * lsa, (1 - encoder) * (1 - lsa), encoder].slice(0, views.length);
  const blend = { shares, means, wordWeight: (1 - encoder) * Math.min(1, 2 * lsa) * FULL_WORD_WEIGHT };
  return { blend, evidence: await blended(blend, sources, run, { rows: sample, views: sampled }) };
}

/** The evidence of some texts. The views of some of them may be `ready`. */
export async function blended(
  blend: Blend,
  sources: Sources,
  run: RunOptions,
  ready?: { rows: readonly number[]; views: Views },
): Promise<Evidence> {
  const { words } = sources;
  const [vectors, languages] = [zeros(words.rows, blend.means.cols), new Uint8Array(words.rows)];
  const write = (rows: readonly number[], { views, languages: own }: Views) => {
    for (const [at, row] of rows.entries()) {
      languages[row] = own[at];
      blendRow(blend, views, at, own[at], vectors.data, row * vectors.cols);
    }
  };
  const isReady = new Uint8Array(words.rows);
  for (const row of ready?.rows ?? []) isReady[row] = 1;
  if (ready) write(ready.rows, ready.views);
  const rest = range(words.rows).filter((row) => !isReady[row]);
  for (const { start, end } of rangesOf(rest.length, BLOCK)) {
    await checkpoint(run, "Encoding", start, rest.length);
    const rows = rest.slice(start, end);
    write(rows, await viewsOf(sources, rows, run));
  }
  return { vectors, words, wordWeight: blend.wordWeight, languages };
}

/** Writes one text's vector from `first` on. A view that knows nothing of the text stays zero. */
function blendRow(
  { shares, means }: Blend,
  views: readonly Matrix[],
  row: number,
  language: number,
  out: Float32Array,
  first: number,
): void {
  let [start, mean] = [first, language * means.cols];
  for (let view = 0; view < views.length; view++) {
    const { cols, data } = views[view];
    let [before, after] = [0, 0];
    for (let col = 0; col < cols; col++) {
      const value = data[row * cols + col];
      const centred = value - means.data[mean + col];
      out[start + col] = centred;
      before += value * value;
      after += centred * centred;
    }
    const scale = before && Math.sqrt(shares[view] / after);
    for (let col = 0; col < cols; col++) out[start + col] *= scale;
    start += cols;
    mean += cols;
  }
  normalize(out, first, start);
}
