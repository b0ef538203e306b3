import { z } from "zod";
import { principalAxes, projectCentred } from "../compute/principal-axes.ts";
import { range, sum } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import { type Matrix, rowOf } from "../core/matrix.ts";
import { checkTexts, parseOptions, runOptions } from "../core/options.ts";
import { forEachWithBreaks } from "../core/run.ts";
import { createTokenizer } from "../text/subwords/tokenizer.ts";
import type { Encoder } from "./encoder.ts";
import { staticEncoder } from "./static.ts";
import { Transformer } from "./transformer/transformer.ts";

const distilOptions = z.strictObject({ dimensions: z.int().min(1).default(256), ...runOptions });

export type DistilOptions = z.input<typeof distilOptions>;

/** A token with this share of all tokens counts half (Arora et al., 2017). */
const HALF_WEIGHT_SHARE = 1e-3;
/** The guess from the vocabulary's order counts as this many tokens of text. */
const PRIOR_TOKENS = 100_000;
/** Vocabularies start with a thousand or so rare symbols, so the guess makes every word too rare by about this. */
const ZIPF_CORRECTION = 10;

/**
 * Makes a static encoder of a transformer, as Model2Vec does: each token is encoded alone, reduced by PCA and
 * weighted by its rarity. Rarity is counted in `texts`, which may be none, and guessed by Zipf's law.
 */
export async function distilStatic(
  texts: readonly string[],
  teacher: Encoder,
  options: DistilOptions = {},
): Promise<Encoder<Matrix>> {
  checkTexts(texts);
  const { dimensions, ...run } = parseOptions(distilOptions, options);
  if (!(teacher instanceof Transformer)) throw new InputError("fitting.needsTeacher");
  const tokenizer = await createTokenizer(teacher.tokenizer);
  const ids = range(tokenizer.size);
  const vectors = await teacher.encodeChunks(
    ids.map((id) => [Int32Array.of(...tokenizer.before, id, ...tokenizer.after)]),
    0,
    run,
  );
  const { mean, axes } = await principalAxes(vectors, dimensions, run);
  const table = await projectCentred(vectors, mean, axes);

  const zipf = ids.map((id) => 1 / (id + 2));
  const scale = (ZIPF_CORRECTION * PRIOR_TOKENS) / sum(zipf);
  const counts = zipf.map((share) => share * scale);
  await forEachWithBreaks(texts, run, "Counting tokens", (text) => {
    for (const id of tokenizer.encode(text)) counts[id]++;
  });
  const half = HALF_WEIGHT_SHARE * (sum(counts) - (ZIPF_CORRECTION - 1) * PRIOR_TOKENS);
  for (const id of ids)
    rowOf(table, id).set(rowOf(table, id).map((value) => (value * half) / (half + counts[id])));
  return staticEncoder(teacher.tokenizer, table, true);
}
