import { z } from "zod";
import { multiplySparse } from "../compute/products.ts";
import { truncatedSvd } from "../compute/svd.ts";
import { InputError } from "../core/errors.ts";
import { type Matrix, normalizeRows } from "../core/matrix.ts";
import { checkTexts, parseOptions } from "../core/options.ts";
import type { RunOptions } from "../core/run.ts";
import { share } from "../core/shared.ts";
import type { SparseMatrix } from "../core/sparse.ts";
import type { ModelFiles } from "../models/model-files.ts";
import { verbatim } from "../text/analyzer.ts";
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
  const tfidf = tfidfOf(await analyzeCorpus(texts, verbatim(settings), settings), settings);
  const svd = await truncatedSvd(tfidf.vectors, settings.dimensions, settings);
  const components = { ...svd.components, data: share(svd.components.data) };
  const vectors = await project(tfidf.vectors, components, settings);
  const encoder = lsaEncoder(tfidf.model, components, holdersAmongDistinct(texts, tfidf.vectors));
  return { singularValues: svd.singularValues, vectors, encoder };
}

/** How many different texts have each feature. */
function holdersAmongDistinct(
  texts: readonly string[],
  { cols, offsets, columns }: SparseMatrix,
): Int32Array {
  const holders = new Int32Array(cols);
  for (const row of new Map(texts.map((text, row) => [text, row])).values())
    for (let at = offsets[row]; at < offsets[row + 1]; at++) holders[columns[at]]++;
  return holders;
}

export async function loadLsa(files: ModelFiles): Promise<Savable> {
  const { MANIFEST, matrixReader } = await import("./saved.ts");
  const { settings, features, plainWords } = await readSettings(
    files,
    MANIFEST,
    z.object({ settings: weighting, features: z.array(z.string()), plainWords: z.boolean().default(true) }),
  );
  const read = await matrixReader(files);
  const components = read("components", features.length);
  const model = { settings, features, plainWords, idf: read("idf", features.length).data };
  return lsaEncoder(model, { ...components, data: share(components.data) });
}

/** A word that only one text has may be a name or an account number, so it is never saved. */
function lsaEncoder(model: TfidfModel, components: Matrix, holders?: Int32Array): Savable {
  const { settings, idf, plainWords = false } = model;
  const tfidf = tfidfEncoder(model);
  return {
    dimensions: components.cols,
    encode: async (texts, run = {}) => project(await tfidf.encode(texts, run), components, run),
    async contents() {
      // Imported late, since few who fit or search with it save it.
      const { contentsOf, inSpellingOrder } = await import("./saved.ts");
      const { features, sorted } = inSpellingOrder(model.features, (row) => holders?.[row] !== 1);
      if (features.length === 0) throw new InputError("saved.noSharedWords");
      const matrices = {
        idf: sorted({ rows: idf.length, cols: 1, data: idf }),
        components: sorted(components),
      };
      return contentsOf("lsa", { settings, features, plainWords }, matrices);
    },
  };
}

async function project(weights: SparseMatrix, components: Matrix, run: RunOptions): Promise<Matrix> {
  return normalizeRows(await multiplySparse(weights, components, run));
}
