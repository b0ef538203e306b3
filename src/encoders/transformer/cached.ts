import { rangesOf } from "../../compute/parallel.ts";
import { errorData } from "../../core/error-data.ts";
import { type Matrix, rowOf, zeros } from "../../core/matrix.ts";
import { notify, type RunOptions } from "../../core/run.ts";
import { digest, type VectorCache } from "../../io/vectors/vector-cache.ts";

/** Vectors are kept after each this many texts, so that an interrupted run loses little. */
const TEXTS_PER_WRITE = 4096;

export type ChunkEncoder = (chunksOfTexts: readonly Int32Array[][], run: RunOptions) => Promise<Matrix>;

/** Encodes each distinct text once, and only if the cache lacks it. Texts are known by their tokens. */
export async function encodeNew(
  chunksOfTexts: readonly Int32Array[][],
  {
    encode,
    dimensions,
    cache,
    salt,
  }: { encode: ChunkEncoder; dimensions: number; cache?: VectorCache; salt: string },
  run: RunOptions,
): Promise<Matrix> {
  const keys = chunksOfTexts.map((chunks) => digest(salt + chunks.join(";")));
  const known = (await cache?.read(new Set(keys))) ?? new Map<string, Float32Array>();
  const missing = [
    ...new Map(keys.flatMap((key, text) => (known.has(key) ? [] : [[key, chunksOfTexts[text]]]))),
  ];
  for (const { start, end } of rangesOf(missing.length, TEXTS_PER_WRITE)) {
    const part = missing.slice(start, end);
    const vectors = await encode(
      part.map(([, chunks]) => chunks),
      {
        ...run,
        onProgress: ({ stage, done, total }) =>
          run.onProgress?.({
            stage,
            done: start + Math.round((part.length * done) / total),
            total: missing.length,
          }),
      },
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
