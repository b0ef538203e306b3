import type { Matrix } from "../../core/matrix.ts";
import type { Progress } from "../../core/run.ts";
import type { Encoder } from "../../encoders/encoder.ts";
import { loadEncoder } from "../../encoders/load.ts";
import { type Source, sourceSchema } from "../../encoders/options.ts";
import { refusal } from "../refusal.ts";

/** What every call to a worker carries. */
export interface Call {
  readonly body: Uint8Array;
  /** The encoder that the server was started with. */
  readonly encoder?: Source;
}

let loaded: Promise<Encoder<Matrix>> | undefined;

export function needEncoder(source: Source | undefined): Source {
  if (source) return source;
  throw refusal(400, "server.noEncoder");
}

/** The server's encoder, which each worker loads once. Only starting the server downloads anything. */
export function serverEncoder(source: Source | undefined): Promise<Encoder<Matrix>> {
  const { name, ...options } = needEncoder(source);
  loaded ??= loadEncoder(name, { ...options, offline: true });
  return loaded;
}

/** Loads the encoder as the server starts. It returns what `neural` and the default precision came to. */
export async function start(
  { name, ...options }: Source,
  onProgress: (progress: Progress) => void,
): Promise<Source> {
  loaded = loadEncoder(name, { ...options, onProgress });
  return sourceSchema.parse(Object(await loaded).source);
}

export const startingEncoder = { module: import.meta.url, run: start };
