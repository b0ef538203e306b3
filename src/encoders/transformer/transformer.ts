import { stat } from "node:fs/promises";
import { availableParallelism, totalmem } from "node:os";
import type { Precision } from "../../compute/linear.ts";
import { allToEnd, rangesOf, TaskGroup } from "../../compute/parallel.ts";
import { ThreadPool } from "../../compute/pools.ts";
import { groupsOf, sum } from "../../core/arrays.ts";
import { type Matrix, rowOf, zeros } from "../../core/matrix.ts";
import { checkTexts, parseOptions } from "../../core/options.ts";
import { notify, type RunOptions } from "../../core/run.ts";
import type { ModelFiles } from "../../models/model-files.ts";
import { VectorCache } from "../../models/vector-cache.ts";
import { findCheckpoint } from "../../models/weights.ts";
import { type TokenizerDefinition, tokenizerDefinition } from "../../text/subwords/tokenizer.ts";
import { encodeNew } from "../cached.ts";
import { CUT_IDS_SHOWN, type EncodeOptions, type Encoder } from "../encoder.ts";
import { encodeOptions, type LoadSettings } from "../options.ts";
import { architectureOf } from "./architecture.ts";
import { type Embeddings, encoding, loadingModel, type Model, readingEmbeddings } from "./engine.ts";
import { type Head, loadHead } from "./head.ts";
import { fastestAccurate } from "./precision.ts";
import { readSentenceConfig, type SentenceConfig } from "./sentence-config.ts";
import { type Reading, shareDefinition, tokenizing } from "./sequences.ts";

const TOKENS_PER_BATCH = 384;
const TEXTS_PER_TASK = 256;
const TEXTS_PER_WRITE = 4096;
/** Threads that hold the model from the start. A call too short to wait for others to load it still has these. */
const READY_THREADS = 2;
/** These were trained with prompts that only their model cards mention. */
const E5 = /\be5-(?:small|base|large)[^/]*$/i;

interface Parts {
  readonly model: Model;
  readonly embeddings: Embeddings;
  readonly definition: TokenizerDefinition;
  readonly reading: Reading;
  readonly config: SentenceConfig;
  readonly head: Head;
  readonly pool: ThreadPool;
  readonly cache?: VectorCache;
}

/** A BERT-family checkpoint. It works in threads of its own, each on whole batches, and never blocks the caller. */
export class Transformer implements Encoder<Matrix> {
  readonly dimensions: number;
  readonly precision: Precision;
  readonly tokenizer: TokenizerDefinition;
  private readonly parts: Parts;

  private constructor(parts: Parts) {
    this.parts = parts;
    this.precision = parts.model.precision;
    this.tokenizer = parts.definition;
    this.dimensions = parts.head.dimensions;
  }

  static async load(files: ModelFiles, json: unknown, settings: LoadSettings): Promise<Transformer> {
    const architecture = architectureOf(json, files.name);
    const own = await readSentenceConfig(files);
    const { queryPrompt = own.prompts.query, documentPrompt = own.prompts.document } = settings;
    const config = { ...own, prompts: { query: queryPrompt, document: documentPrompt } };
    const model: Model = {
      name: files.name,
      checkpoint: await findCheckpoint(files),
      architecture,
      pooling: settings.pooling ?? config.pooling ?? "first-last-avg",
      precision: settings.precision ?? "fp32",
    };
    const threads = settings.threads ?? affordableThreads(model);
    const pool = new ThreadPool(threads, Math.min(threads, READY_THREADS));
    const group = new TaskGroup(settings, 0, pool);
    const [definition, head, embeddings] = await allToEnd([
      tokenizerDefinition(files),
      loadHead(files, model, config),
      group.run(readingEmbeddings, model),
    ]);
    const reading = {
      tokenizer: shareDefinition(definition),
      maxTokens: Math.min(architecture.maxTokens, config.maxTokens ?? Infinity),
      lowerCase: config.lowerCase,
      cut: settings.longTexts === "cut",
    };
    const parts = { embeddings, definition, reading, config, head, pool };
    const cacheFolder = typeof settings.cache === "string" ? settings.cache : undefined;
    const withPrecision = async (precision: Precision) => {
      const chosen = { ...model, precision };
      const identity = settings.cache && (await identityOf(chosen, head, config));
      const cache = identity ? new VectorCache(identity, head.dimensions, cacheFolder) : undefined;
      return new Transformer({ ...parts, model: chosen, cache });
    };
    const encoder = await (settings.precision
      ? withPrecision(settings.precision)
      : fastestAccurate(withPrecision, settings));
    // A faulty model fails now, and not at its first use.
    await group.map(loadingModel, Array(group.size).fill(encoder.parts.model));
    if (!settings.pooling && !config.pooling)
      notify(settings, "transformer.plainPooling", { model: model.name, pooling: model.pooling });
    if (!settings.precision && encoder.precision === "int8") notify(settings, "transformer.int8");
    if (E5.test(model.name) && !queryPrompt && !documentPrompt)
      notify(settings, "transformer.e5Prompts", { model: model.name });
    return encoder;
  }

  async encode(texts: readonly string[], options: EncodeOptions = {}): Promise<Matrix> {
    checkTexts(texts);
    const { reading, config, pool, cache } = this.parts;
    const { role } = parseOptions(encodeOptions, options);
    const prompt = config.prompts[role];
    const read = await new TaskGroup(options, sum(texts.map((text) => text.length)) / 2000, pool).map(
      tokenizing,
      rangesOf(texts.length, TEXTS_PER_TASK).map(({ start, end }) => ({
        reading,
        prompt,
        texts: texts.slice(start, end),
      })),
    );
    const cut = read.flatMap((part) => part.isCut).flatMap((isCut, text) => (isCut ? text : []));
    if (cut.length > 0) {
      const ids = cut.slice(0, CUT_IDS_SHOWN).map(String);
      notify(options, "transformer.cut", {
        count: cut.length,
        total: texts.length,
        tokens: reading.maxTokens,
        ids,
      });
    }
    const skipped = config.poolsPrompt ? 0 : (read[0]?.promptLength ?? 0);
    const encode = (chunks: readonly Int32Array[][], run: RunOptions) =>
      this.encodeChunks(chunks, skipped, run);
    return encodeNew(
      read.flatMap((part) => part.chunks),
      {
        encode,
        keyOf: (chunks) => `${skipped}:${chunks.join(";")}`,
        dimensions: this.dimensions,
        cache,
        perWrite: TEXTS_PER_WRITE,
      },
      options,
    );
  }

  /** A vector for each list of chunks: the mean of the chunks' pooled vectors, weighted by their lengths. */
  async encodeChunks(
    chunksOfTexts: readonly Int32Array[][],
    skipped: number,
    run: RunOptions,
  ): Promise<Matrix> {
    const { model, embeddings, head, pool } = this.parts;
    const { hidden, blocks } = model.architecture;
    const chunks = chunksOfTexts.flat();
    const batches = batchByLength(chunks);
    const tokens = sum(chunks.map((chunk) => chunk.length));
    const pooled = await new TaskGroup(run, tokens * blocks.length * hidden ** 2 * 3e-8, pool).map(
      encoding,
      batches.map((members) => {
        const { length } = chunks[members[0]];
        const ids = new Int32Array(members.length * length);
        for (const [i, chunk] of members.entries()) ids.set(chunks[chunk], i * length);
        return { model, embeddings, ids, length, skipped };
      }),
      (done) => run.onProgress?.({ stage: "Encoding", done, total: batches.length }),
    );

    const ofChunk = new Array<Float32Array>(chunks.length);
    for (const [batch, members] of batches.entries()) {
      for (const [i, chunk] of members.entries())
        ofChunk[chunk] = pooled[batch].subarray(i * hidden, (i + 1) * hidden);
    }
    const vectors = zeros(chunksOfTexts.length, hidden);
    let next = 0;
    for (const [text, own] of chunksOfTexts.entries()) {
      const [mean, total] = [rowOf(vectors, text), sum(own.map((chunk) => chunk.length))];
      for (const { length } of own) {
        const vector = ofChunk[next++];
        for (let i = 0; i < hidden; i++) mean[i] += (length / total) * vector[i];
      }
    }
    return head.apply(vectors);
  }
}

/** Groups chunks of exactly one length, longest first, so that no work is spent on padding. */
function batchByLength(chunks: readonly Int32Array[]): number[][] {
  return groupsOf(chunks.map((chunk) => chunk.length))
    .flatMap((members, length) => {
      const parts = Math.ceil((members.length * length) / TOKENS_PER_BATCH);
      return rangesOf(members.length, Math.ceil(members.length / parts) || 1).map(({ start, end }) =>
        members.slice(start, end),
      );
    })
    .reverse();
}

/** Each worker holds the blocks' weights, several times over while it loads them. Together they get half the memory. */
function affordableThreads({ architecture: { blocks, hidden }, precision }: Model): number {
  const bytes = blocks.length * 12 * hidden ** 2 * (precision === "fp32" ? 4 : 1);
  return Math.max(1, Math.min(availableParallelism(), Math.floor(totalmem() / 2 / (5 * bytes + 2e8))));
}

/** Raised when a change to the code changes vectors, so that cached ones are not reused. */
const ENGINE_VERSION = 2;

/** Everything but the tokens that decides a vector. */
async function identityOf(model: Model, head: Head, { steps }: SentenceConfig): Promise<string> {
  const files = await Promise.all([model.checkpoint, ...head.sources].map((path) => stat(path)));
  const versions = files.map(({ ino, size, mtimeMs, ctimeMs }) => [ino, size, mtimeMs, ctimeMs]);
  return JSON.stringify([
    ENGINE_VERSION,
    model.architecture,
    model.pooling,
    model.precision,
    steps,
    head.dimensions,
    versions,
  ]);
}
