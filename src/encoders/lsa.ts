import { z } from "zod";
import { multiplySparse } from "../compute/products.ts";
import { truncatedSvd } from "../compute/svd.ts";
import { type Matrix, normalizeRows } from "../core/matrix.ts";
import { checkTexts, parseOptions } from "../core/options.ts";
import type { RunOptions } from "../core/run.ts";
import { share } from "../core/shared.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import type { ModelFiles } from "../models/model-files.ts";
import { analyzeCorpus } from "../text/corpus/corpus.ts";
import type { Fitted } from "./encoder.ts";
import { readSettings } from "./model-settings.ts";
import type { Savable } from "./saved.ts";
import { type TfidfModel, tfidfEncoder, tfidfOf, tfidfOptions, weighting } from "./tfidf.ts";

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
  const svd = await truncatedSvd(tfidf.vectors, settings.dimensions, settings);
  const components = { ...svd.components, data: share(svd.components.data) };
  const vectors = await project(tfidf.vectors, components, settings);
  return { singularValues: svd.singularValues, vectors, encoder: lsaEncoder(tfidf.model, components) };
}

export async function loadLsa(files: ModelFiles): Promise<Savable> {
  const { MANIFEST, matrixReader } = await import("./saved.ts");
  const { settings, features } = await readSettings(
    files,
    MANIFEST,
    z.object({ settings: weighting, features: z.array(z.string()) }),
  );
  const read = await matrixReader(files);
  const components = read("components", features.length);
  const model = { settings, features, idf: read("idf", features.length).data };
  return lsaEncoder(model, { ...components, data: share(components.data) });
}

function lsaEncoder(model: TfidfModel, components: Matrix): Savable {
  const { settings, idf } = model;
  const tfidf = tfidfEncoder(model);
  return {
    dimensions: components.cols,
    encode: async (texts, run = {}) => project(await tfidf.encode(texts, run), components, run),
    async contents() {
      // Imported late, since few who fit or search with it save it.
      const { contentsOf, inSpellingOrder } = await import("./saved.ts");
      const { features, sorted } = inSpellingOrder(model.features);
      const matrices = {
        idf: sorted({ rows: idf.length, cols: 1, data: idf }),
        components: sorted(components),
      };
      return contentsOf("lsa", { settings, features }, matrices);
    },
  };
}

async function project(weights: SparseMatrix, components: Matrix, run: RunOptions): Promise<Matrix> {
  return normalizeRows(await multiplySparse(weights, components, run));
}
