import { z } from "zod";
import { multiplySparse } from "../compute/products.ts";
import { truncatedSvd } from "../compute/svd.ts";
import { type Matrix, normalizeRows } from "../core/matrix.ts";
import { checkTexts, parseOptions } from "../core/options.ts";
import type { RunOptions } from "../core/run.ts";
import { share } from "../core/shared.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import { analyzeCorpus } from "../text/corpus.ts";
import type { Fitted } from "./encoder.ts";
import { tfidfOf, tfidfOptions } from "./tfidf.ts";

const lsaOptions = tfidfOptions.extend({ dimensions: z.int().min(1).max(2048).default(256) });

export type LsaOptions = z.input<typeof lsaOptions>;

export interface FittedLsa extends Fitted<Matrix> {
  /** Largest first. There are fewer than `dimensions` when the texts span fewer. */
  readonly singularValues: readonly number[];
}

/** Fits latent semantic analysis: TF-IDF projected on its leading singular vectors. */
export async function fitLsa(texts: readonly string[], options: LsaOptions = {}): Promise<FittedLsa> {
  checkTexts(texts);
  const settings = parseOptions(lsaOptions, options);
  const tfidf = tfidfOf(await analyzeCorpus(texts, settings, settings), settings);
  return lsaOf(tfidf, settings.dimensions, settings);
}

export async function lsaOf(
  tfidf: Fitted<SparseMatrix>,
  dimensions: number,
  run: RunOptions,
): Promise<FittedLsa> {
  const { singularValues, components } = await truncatedSvd(tfidf.vectors, dimensions, run);
  const project = projectionOn({ ...components, data: share(components.data) });
  const { encoder } = tfidf;
  return {
    singularValues,
    vectors: await project(tfidf.vectors, run),
    encoder: {
      dimensions: components.cols,
      encode: async (texts, run = {}) => project(await encoder.encode(texts, run), run),
    },
  };
}

function projectionOn(components: Matrix) {
  return async (weights: SparseMatrix, run: RunOptions) =>
    normalizeRows(await multiplySparse(weights, components, run));
}
