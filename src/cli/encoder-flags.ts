import { z } from "zod";
import { OptionError } from "../core/options.ts";
import { type RunOptions, runOf } from "../core/run.ts";
import { isFittedAnew } from "../encoders/encoder.ts";
import { loadEncoder, refuseTransformerOptions } from "../encoders/load.ts";
import { transformerOptions } from "../encoders/options.ts";
import type { InputDocument } from "../io/documents.ts";
import { peek } from "../io/sources/peek.ts";
import { type Document, fullTexts } from "../text/document.ts";
import type { TextOptions } from "../text/options.ts";
import { textFlag } from "./flags.ts";

const CHOICES = "built-in, neural, a hub model, a model folder, a file of word vectors or a server's URL";
const SAMPLE_DOCUMENTS = 500;

/** The flags that choose and set up an encoder. `builtIn` says which built-in ones the command takes. */
export function encoderFlags(builtIn = "") {
  return {
    encoder: textFlag("name", builtIn + CHOICES),
    ...transformerOptions.shape,
    cache: z
      .boolean()
      .default(true)
      .describe("do not keep a model's vectors or names on disk for the next run"),
  };
}

type EncoderFlags = z.input<z.ZodObject<ReturnType<typeof encoderFlags>>>;

/** The encoder that the flags name, which must be one that stays the same from run to run. */
export function fixedEncoder(options: EncoderFlags & TextOptions & RunOptions, sample: readonly Document[]) {
  const { encoder, cache = true, stopWords, dictionary } = options;
  if (encoder === undefined) throw new OptionError("encoder", "encoders.needed");
  const settings = { ...transformerOptions.strip().parse(options), cache, stopWords, dictionary };
  return loadEncoder(encoder, { ...settings, ...runOf(options), sample: fullTexts(sample) });
}

/** Replaces the encoder flags among a job's options with the encoder that they describe. */
export async function withEncoder<Options extends EncoderFlags & TextOptions & RunOptions>(
  options: Options,
  sample: readonly Document[],
) {
  const { encoder, encoderModel, chunkTokens, cache, ...others } = options;
  const { pooling, precision, longTexts, queryPrompt, documentPrompt, ...rest } = others;
  if (encoder !== undefined && !isFittedAnew(encoder))
    return { ...rest, encoder: await fixedEncoder(options, sample) };
  refuseTransformerOptions(options);
  return { ...rest, encoder };
}

/** The first documents of a stream, by which an encoder can be chosen, and the whole stream. */
export const sampleOf = (documents: AsyncIterable<InputDocument>) => peek(documents, SAMPLE_DOCUMENTS);
