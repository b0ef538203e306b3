import { z } from "zod";
import { cosinesTo } from "../compute/products.ts";
import { topIndices } from "../core/arrays.ts";
import { OptionError, parseOptions, runOptions, wordListOptions } from "../core/options.ts";
import { runOf } from "../core/run.ts";
import { unitRows } from "../core/vectors.ts";
import { encoderChoice, encoderModel, encodeWith, loadIfFixed } from "../encoders/choice.ts";
import { type Document, fullTexts, idOf } from "../text/document.ts";

const comparisonOptions = z.strictObject({
  encoder: encoderChoice.default("tfidf"),
  encoderModel,
  ...wordListOptions,
  ...runOptions,
});

export const searchOptions = comparisonOptions.extend({
  top: z.int().min(1).default(10).describe("matches to list"),
});

export type SimilarityOptions = z.input<typeof comparisonOptions>;
export type SearchOptions = z.input<typeof searchOptions>;

export interface Match {
  /** The document's index and id. */
  readonly document: number;
  readonly id: string | number;
  /** The cosine to the query. */
  readonly score: number;
}

/** Nothing is set aside, since what is looked for may be a handle, an id or a name in a signature. */
const WHOLE = { keepBoilerplate: true };

const rounded = (cosine: number) => Math.round(cosine * 1e6) / 1e6 + 0;

/** The documents most like a query, best first. Blank ones, and those with nothing in common with it, never match. */
export async function search(
  documents: readonly Document[],
  query: string,
  options: SearchOptions = {},
): Promise<Match[]> {
  const settings = parseOptions(searchOptions, options);
  if (typeof query !== "string" || !query.trim()) throw new OptionError("query", "text.blankQuery");
  const texts = fullTexts(documents);
  const { encoder, vectors } = await encodeWith(settings.encoder, texts, { ...settings, ...WHOLE });
  const cosines = await cosinesTo(
    vectors,
    await encoder.encode([query], { ...runOf(settings), role: "query" }),
    settings,
  );
  const scores = Array.from(
    cosines,
    (cosine, index) => (texts[index].trim() && rounded(cosine)) || -Infinity,
  );
  return topIndices(scores, settings.top)
    .filter((document) => scores[document] > -Infinity)
    .map((document) => ({ document, id: idOf(documents[document], document), score: scores[document] }));
}

/** The cosine of two documents' vectors; 0 if either is blank. */
export async function similarity(a: Document, b: Document, options: SimilarityOptions = {}): Promise<number> {
  const settings = parseOptions(comparisonOptions, options);
  const texts = fullTexts([a, b]);
  if (texts.some((text) => !text.trim())) return 0;
  // With no sample, "neural" is one model for every pair, so that scores compare.
  const encoder = await loadIfFixed(settings.encoder, [], settings);
  const { vectors } = await encodeWith(encoder, texts, { ...settings, ...WHOLE });
  return rounded((await cosinesTo(vectors, unitRows(vectors, [1]), settings))[0]);
}
