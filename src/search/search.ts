import { z } from "zod";
import { cosinesTo } from "../compute/products.ts";
import { topIndices } from "../core/arrays.ts";
import { OptionError, parseOptions, runOptions, textOptions } from "../core/options.ts";
import { runOf } from "../core/run.ts";
import { unitRows } from "../core/vectors.ts";
import { encoderChoice, encoderModel, encodeWith, loadIfFixed } from "../encoders/choice.ts";
import { asidesOf, contentOf, isNonAnswer } from "../text/asides/asides.ts";
import { noteAsides } from "../text/asides/tally.ts";
import { withBoilerplateOf } from "../text/corpus/learn.ts";
import { type Document, fullTexts, idOf } from "../text/document.ts";

const comparisonOptions = z.strictObject({
  encoder: encoderChoice.default("tfidf"),
  encoderModel,
  ...textOptions,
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
  const learnt = withBoilerplateOf(texts, settings);
  // Whoever looks for a handle, an id or "N/A" wants it found.
  const isForAside = isNonAnswer(query, learnt) || asidesOf(query, learnt).length > 0;
  const reading = { ...settings, ...learnt, ...(isForAside && { keepBoilerplate: true }) };
  const { encoder, vectors } = await encodeWith(settings.encoder, texts, reading);
  noteAsides(texts, reading);
  const cosines = await cosinesTo(
    vectors,
    await encoder.encode([query], { ...runOf(settings), role: "query" }),
    settings,
  );
  const isBlank = (text: string) => !text.trim() || isNonAnswer(text, reading);
  const scores = Array.from(
    cosines,
    (cosine, index) => (!isBlank(texts[index]) && rounded(cosine)) || -Infinity,
  );
  return topIndices(scores, settings.top)
    .filter((document) => scores[document] > -Infinity)
    .map((document) => ({ document, id: idOf(documents[document], document), score: scores[document] }));
}

/** The cosine of two documents' vectors; 0 if either is blank. */
export async function similarity(a: Document, b: Document, options: SimilarityOptions = {}): Promise<number> {
  const settings = parseOptions(comparisonOptions, options);
  const texts = fullTexts([a, b]);
  if (texts.some((text) => !contentOf(text, settings).trim())) return 0;
  // With no sample, "neural" is one model for every pair, so that scores compare.
  const { vectors } = await encodeWith(await loadIfFixed(settings.encoder, [], settings), texts, settings);
  return rounded((await cosinesTo(vectors, unitRows(vectors, [1]), settings))[0]);
}
