import { z } from "zod";
import { lazy } from "../core/lazy.ts";
import { checkTexts, parseOptions, runOptions, wordListOptions } from "../core/options.ts";
import { columnCounts, normalizeSparseRows, type SparseMatrix } from "../core/sparse.ts";
import { verbatim } from "../text/analyzer.ts";
import { analyzeCorpus, type Corpus } from "../text/corpus/corpus.ts";
import type { Encoder, Fitted } from "./encoder.ts";
import { countFeatures } from "./features.ts";

const ngramLength = z.int().min(1).max(10);

/** The options that decide a text's vector once the model is fitted. */
export const weighting = z.object({
  wordNgrams: z.int().min(0).max(5).default(1),
  charNgrams: z
    .tuple([ngramLength, ngramLength])
    .refine(([shortest, longest]) => shortest <= longest, "expected [shortest, longest]")
    .optional(),
  hanCharacters: z.boolean().default(true),
  /** Count a feature as 1 + ln(count), so that one repeated word does not rule a text. */
  sublinear: z.boolean().default(true),
  ...wordListOptions,
});

export const tfidfOptions = z.strictObject({
  ...weighting.shape,
  /** Leave out features that fewer texts than this hold. */
  minDocuments: z.int().min(1).default(1),
  ...runOptions,
});

export interface TfidfModel {
  readonly settings: z.output<typeof weighting>;
  readonly features: readonly string[];
  readonly idf: Float32Array;
  /** Set for a model that was saved before negations and compounds were terms. */
  readonly plainWords?: boolean;
}

export type TfidfOptions = z.input<typeof tfidfOptions>;

export interface FittedTfidf extends Fitted<SparseMatrix> {
  /** The feature of each column: a word's stem, stems joined by spaces, or characters in double quotes. */
  readonly features: readonly string[];
}

/** Fits TF-IDF with scikit-learn's smoothed weights, 1 + ln((1 + N) / (1 + df)). */
export async function fitTfidf(texts: readonly string[], options: TfidfOptions = {}): Promise<FittedTfidf> {
  checkTexts(texts);
  const settings = parseOptions(tfidfOptions, options);
  const { model, vectors } = tfidfOf(await analyzeCorpus(texts, verbatim(settings), settings), settings);
  return { features: model.features, vectors, encoder: tfidfEncoder(model) };
}

export const inverseFrequency = (holders: number, documents: number) =>
  1 + Math.log((1 + documents) / (1 + holders));

export function tfidfOf(
  corpus: Corpus,
  settings: z.output<typeof tfidfOptions>,
): { model: TfidfModel; vectors: SparseMatrix } {
  const { names, counts } = countFeatures(corpus, settings);
  const features: string[] = [];
  const idf: number[] = [];
  const columns = columnCounts(counts).map((documents, feature) => {
    if (documents < settings.minDocuments) return -1;
    idf.push(inverseFrequency(documents, counts.rows));
    return features.push(names[feature]) - 1;
  });
  const model = { settings: weighting.parse(settings), features, idf: Float32Array.from(idf) };
  return { model, vectors: weigh(counts, columns, model.idf, settings.sublinear) };
}

export function tfidfEncoder({ settings, features, idf, plainWords }: TfidfModel): Encoder<SparseMatrix> {
  const columnOf = lazy(() => new Map(features.map((feature, column) => [feature, column])));
  return {
    dimensions: features.length,
    async encode(texts, run = {}) {
      checkTexts(texts);
      const { names, counts } = countFeatures(
        await analyzeCorpus(texts, verbatim(settings, plainWords), run),
        settings,
      );
      const columns = Int32Array.from(names, (name) => columnOf().get(name) ?? -1);
      return weigh(counts, columns, idf, settings.sublinear);
    },
  };
}

/** Moves each count to its feature's column, dropping those of column -1, and weights it. It uses the counts up. */
export function weigh(
  counts: SparseMatrix,
  columnOf: Int32Array,
  idf: Float32Array,
  sublinear: boolean,
): SparseMatrix {
  const { rows, offsets, columns, values } = counts;
  let size = 0;
  for (let row = 0, at = 0; row < rows; row++) {
    for (; at < offsets[row + 1]; at++) {
      const column = columnOf[columns[at]];
      const count = values[at];
      if (column < 0) continue;
      columns[size] = column;
      values[size++] = idf[column] * (sublinear && count > 1 ? 1 + Math.log(count) : count);
    }
    offsets[row + 1] = size;
  }
  const kept = { columns: columns.subarray(0, size), values: values.subarray(0, size) };
  return normalizeSparseRows({ rows, cols: idf.length, offsets, ...kept });
}
