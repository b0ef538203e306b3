import { rangesOf } from "../compute/parallel.ts";
import { errorData } from "../core/error-data.ts";
import { type Matrix, rowOf, zeros } from "../core/matrix.ts";
import { notify, type RunOptions } from "../core/run.ts";
import { digest, type VectorCache } from "../models/vector-cache.ts";

interface Cached<Text> {
  readonly dimensions: number;
  readonly cache?: VectorCache;
  /** Vectors are kept after each this many texts, so that an interrupted run loses little. */
  readonly perWrite: number;
  encode(texts: readonly Text[], run: RunOptions): Promise<Matrix>;
  /** All of a text that decides its vector. */
  keyOf(text: Text): string;
}

/** Encodes each distinct text once, and only if the cache lacks it. */
export async function encodeNew<Text>(
  texts: readonly Text[],
  { encode, keyOf, dimensions, cache, perWrite }: Cached<Text>,
  run: RunOptions,
): Promise<Matrix> {
  const keys = texts.map((text) => digest(keyOf(text)));
  const known = (await cache?.read(new Set(keys))) ?? new Map<string, Float32Array>();
  const missing = [
    ...new Map(keys.flatMap((key, row) => (known.has(key) ? [] : [[key, texts[row]] as const]))),
  ];
  for (const { start, end } of rangesOf(missing.length, perWrite)) {
    const part = missing.slice(start, end);
    const onProgress: RunOptions["onProgress"] = ({ stage, done, total }) =>
      run.onProgress?.({
        stage,
        done: start + Math.round((part.length * done) / total),
        total: missing.length,
      });
    const vectors = await encode(
      part.map(([, text]) => text),
      { ...run, onProgress },
    );
    const fresh = new Map(part.map(([key], row) => [key, rowOf(vectors, row)]));
    for (const [key, vector] of fresh) known.set(key, vector);
    await cache
      ?.write(fresh)
      .catch((error: Error) =>
        notify(run, "encoders.notCached", { reason: errorData(error) ?? error.message }),
      );
  }
  const vectors = zeros(keys.length, dimensions);
  for (const [row, key] of keys.entries()) rowOf(vectors, row).set(known.get(key) ?? []);
  return vectors;
}
