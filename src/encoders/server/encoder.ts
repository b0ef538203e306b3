import { mapConcurrently } from "../../compute/concurrency.ts";
import { dot, type Matrix, rowOf, zeros } from "../../core/matrix.ts";
import { checkTexts, parseOptions } from "../../core/options.ts";
import { notify, type RunOptions } from "../../core/run.ts";
import type { ModelServer } from "../../models/server/address.ts";
import { markKnown } from "../../models/server/known.ts";
import { digest, VectorCache } from "../../models/vector-cache.ts";
import { encodeNew } from "../cached.ts";
import { type Encoder, PROBE } from "../encoder.ts";
import { encodeOptions, type LoadSettings } from "../options.ts";
import { chunksOf, groupsWithin, meanOf } from "./chunks.ts";
import { embedder } from "./embeddings.ts";

/** The smallest models read 256 tokens, and Ollama drops the rest without a word. */
const CHUNK_TOKENS = 240;
const REQUEST = { texts: 32, tokens: 2000 };
const REQUESTS_AT_ONCE = 4;
const TEXTS_PER_WRITE = 512;
/** A server's arithmetic varies a little from call to call. */
const SAME_WEIGHTS = 0.9995;

export interface ServerEncoder extends Encoder<Matrix> {
  /** Changes when the server's model does. */
  readonly fingerprint: string;
}

/** An encoder whose vectors come from a server that speaks OpenAI's embeddings protocol. */
export async function serverEncoder(server: ModelServer, settings: LoadSettings): Promise<ServerEncoder> {
  const { url, model } = server;
  const { chunkTokens = CHUNK_TOKENS, queryPrompt = "", documentPrompt = "" } = settings;
  const embed = embedder(server);
  notify(settings, "modelServer.sendingTexts", { url, model });
  const [probe] = await embed([PROBE], "", settings.signal);
  await markKnown(server);

  const dimensions = probe.length;
  const folder = typeof settings.cache === "string" ? settings.cache : undefined;
  const cacheOf = (...identity: unknown[]) =>
    settings.cache
      ? new VectorCache(JSON.stringify([url, model, dimensions, ...identity]), dimensions, folder)
      : undefined;
  const fingerprint = digest((await steadied(probe, cacheOf())).join());
  const cache = cacheOf(fingerprint, chunkTokens);

  async function encode(texts: readonly string[], prompt: string, run: RunOptions): Promise<Matrix> {
    const chunks = texts.map((text) => chunksOf(text, chunkTokens));
    const batches = groupsWithin(
      chunks.flat(),
      (tokens, next, size) => size < REQUEST.texts && tokens + next <= REQUEST.tokens,
    );
    let done = 0;
    async function send(batch: readonly string[], signal: AbortSignal) {
      const vectors = await embed(batch, prompt, signal);
      done++;
      run.onProgress?.({ stage: "Encoding", done, total: batches.length });
      return vectors;
    }
    const found = (await mapConcurrently(batches, REQUESTS_AT_ONCE, send, run.signal)).flat();
    const vectors = zeros(texts.length, dimensions);
    for (const [row, own] of chunks.entries())
      rowOf(vectors, row).set(meanOf(own, found.splice(0, own.length), dimensions));
    return vectors;
  }

  return {
    dimensions,
    fingerprint,
    async encode(texts, options = {}) {
      checkTexts(texts);
      const prompt = parseOptions(encodeOptions, options).role === "query" ? queryPrompt : documentPrompt;
      return encodeNew(
        texts,
        {
          encode: (some, run) => encode(some, prompt, run),
          keyOf: (text) => JSON.stringify([prompt, text]),
          dimensions,
          cache,
          perWrite: TEXTS_PER_WRITE,
        },
        options,
      );
    },
  };
}

/** The probe's vector as it was first cached, for as long as the server gives one that close to it. */
async function steadied(probe: Float32Array, cache?: VectorCache): Promise<Float32Array> {
  const key = digest(PROBE);
  const first = (await cache?.read([key]))?.get(key);
  if (first && dot(first, probe) >= SAME_WEIGHTS * Math.sqrt(dot(first, first) * dot(probe, probe)))
    return first;
  // The encoding itself says so if the cache cannot be written.
  await cache?.write(new Map([[key, probe]])).catch(() => {});
  return probe;
}
