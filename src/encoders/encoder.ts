import type { RunOptions } from "../core/run.ts";
import type { Vectors } from "../core/vectors.ts";

/**
 * Turns texts into vectors of unit length, a row a text. A text's vector does not depend on the rest of the
 * batch. A text with nothing that the encoder knows gets zeros.
 */
export interface Encoder<V extends Vectors = Vectors> {
  readonly dimensions: number;
  encode(texts: readonly string[], run?: RunOptions): Promise<V>;
}

/** An encoder, with the vectors of the texts that it was fitted to. */
export interface Fitted<V extends Vectors> {
  readonly encoder: Encoder<V>;
  readonly vectors: V;
}

export function isEncoder(value: unknown): value is Encoder {
  return typeof (value as Partial<Encoder> | undefined)?.encode === "function";
}
