import { InputError } from "../../core/errors.ts";
import type { RunOptions } from "../../core/run.ts";
import type { Encoder } from "../../encoders/encoder.ts";
import type { Source } from "../../encoders/options.ts";

/** A loaded encoder holds threads and functions, which cannot be copied. A copy of its handle loads it again by name. */
export interface EncoderHandle {
  readonly source?: Source;
  readonly loaded?: Encoder;
}

export function handleOf(encoder: Encoder): EncoderHandle {
  const source = "source" in encoder ? (encoder.source as Source) : undefined;
  return Object.defineProperty({ source }, "loaded", { value: encoder, enumerable: false });
}

export async function encoderOf({ source, loaded }: EncoderHandle, run: RunOptions = {}): Promise<Encoder> {
  if (loaded) return loaded;
  if (!source) throw new InputError("topics.encoderNotCopied");
  const { baseLoader } = await import("../../encoders/load.ts");
  return baseLoader({ cache: false, seed: 0, ...run }).fromSource(source);
}
