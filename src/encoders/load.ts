import { z } from "zod";
import type { Matrix } from "../core/matrix.ts";
import { parseOptions, runOptions, textOptions } from "../core/options.ts";
import { readWordVectors } from "../io/word-vectors.ts";
import type { Encoder } from "./encoder.ts";
import { wordAverageEncoder } from "./word-average.ts";

const loadOptions = z.strictObject({ ...textOptions, ...runOptions });

export type LoadOptions = z.input<typeof loadOptions>;

/** Loads an encoder from a file of word vectors. */
export async function loadEncoder(name: string, options: LoadOptions = {}): Promise<Encoder<Matrix>> {
  const settings = parseOptions(loadOptions, options);
  return wordAverageEncoder(await readWordVectors(name, settings), settings);
}
