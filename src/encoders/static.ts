import { randomUUID } from "node:crypto";
import { z } from "zod";
import { rangesOf, TaskGroup } from "../compute/parallel.ts";
import { sum } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import { lazy } from "../core/lazy.ts";
import { type Matrix, normalizeRows, pickRows, rowOf, sliceRows, zeros } from "../core/matrix.ts";
import { checkTexts } from "../core/options.ts";
import { forEachWithBreaks } from "../core/run.ts";
import { share } from "../core/shared.ts";
import type { ModelFiles } from "../models/model-files.ts";
import { findCheckpoint, openCheckpoint } from "../models/weights.ts";
import {
  createTokenizer,
  type SubwordTokenizer,
  type TokenizerDefinition,
  tokenizerDefinition,
} from "../text/subwords/tokenizer.ts";
import { readSettings } from "./model-settings.ts";
import { contentsOf, type Savable } from "./saved.ts";
import { shareDefinition } from "./transformer/sequences.ts";

const CHARACTERS_PER_MS = 12_000;
const TEXTS_PER_TASK = 1024;

/** Encodes a text as the mean of its sub-word tokens' fixed vectors, as Model2Vec does, but never cuts it short. */
export async function staticEncoder(
  definition: TokenizerDefinition,
  table: Matrix,
  normalize: boolean,
): Promise<Savable> {
  const tokenizer = await createTokenizer(definition);
  if (tokenizer.size > table.rows) {
    throw new InputError("encoders.tooFewVectors", { tokens: tokenizer.size, vectors: table.rows });
  }
  const shared = lazy(() => ({
    id: randomUUID(),
    definition: shareDefinition(definition),
    table: { ...table, data: share(table.data) },
  }));
  return {
    dimensions: table.cols,
    async encode(texts, run = {}) {
      checkTexts(texts);
      const vectors = zeros(texts.length, table.cols);
      const group = new TaskGroup(run, sum(texts.map((text) => text.length)) / CHARACTERS_PER_MS);
      if (group.size === 1) {
        await group.alone(() =>
          forEachWithBreaks(texts, run, "Encoding", (text, row) =>
            encodeOne(tokenizer, table, text, rowOf(vectors, row)),
          ),
        );
      } else {
        const tasks = rangesOf(
          texts.length,
          Math.min(TEXTS_PER_TASK, Math.ceil(texts.length / 4 / group.size)),
        ).map(({ start, end }) => ({
          ...shared(),
          texts: texts.slice(start, end),
          vectors: sliceRows(vectors, start, end),
        }));
        await group.map({ module: import.meta.url, run: encodeSome }, tasks, (done) =>
          run.onProgress?.({ stage: "Encoding", done, total: tasks.length }),
        );
      }
      return normalize ? normalizeRows(vectors) : vectors;
    },
    contents: async () => ({
      ...contentsOf("static", {}, { embeddings: table }),
      "tokenizer.json": JSON.stringify(definition),
      "config.json": JSON.stringify({
        model_type: "model2vec",
        architectures: ["StaticModel"],
        hidden_dim: table.cols,
        normalize,
      }),
    }),
  };
}

/** The tokenizer that this thread made last. */
let made: { id: string; tokenizer: Promise<SubwordTokenizer> } | undefined;

export async function encodeSome(task: {
  id: string;
  definition: Uint8Array;
  table: Matrix;
  texts: string[];
  vectors: Matrix;
}) {
  const { id, definition, table, texts, vectors } = task;
  if (made?.id !== id)
    made = { id, tokenizer: createTokenizer(JSON.parse(new TextDecoder().decode(definition))) };
  const tokenizer = await made.tokenizer;
  for (const [row, text] of texts.entries()) encodeOne(tokenizer, table, text, rowOf(vectors, row));
}

function encodeOne(tokenizer: SubwordTokenizer, table: Matrix, text: string, vector: Float32Array): void {
  averageRows(
    table,
    tokenizer.encode(text).filter((id) => id !== tokenizer.unknownId),
    vector,
  );
}

/** Four rows at a time, which quarters the traffic to the mean. */
function averageRows({ cols, data }: Matrix, rows: readonly number[], mean: Float32Array): void {
  const share = 1 / rows.length;
  let at = 0;
  for (; at + 4 <= rows.length; at += 4) {
    const [a, b, c, d] = [rows[at] * cols, rows[at + 1] * cols, rows[at + 2] * cols, rows[at + 3] * cols];
    for (let i = 0; i < cols; i++) mean[i] += share * (data[a + i] + data[b + i] + data[c + i] + data[d + i]);
  }
  for (; at < rows.length; at++) {
    const start = rows[at] * cols;
    for (let i = 0; i < cols; i++) mean[i] += share * data[start + i];
  }
}

/** Loads a Model2Vec folder, where tokens may share vectors and have weights of their own. */
export async function loadStatic(files: ModelFiles): Promise<Savable> {
  const { normalize } = await readSettings(
    files,
    "config.json",
    z.object({ normalize: z.boolean().default(false) }),
    {},
  );
  const checkpoint = await openCheckpoint(await findCheckpoint(files));
  const read = (name: string) => (checkpoint.names.includes(name) ? checkpoint.read(name) : undefined);
  const [stored, mapping, weights] = [read("embeddings"), read("mapping")?.data, read("weights")?.data];
  if (stored?.shape.length !== 2) throw new InputError("encoders.noTable", { model: files.name });

  const distinct = { rows: stored.shape[0], cols: stored.shape[1], data: stored.data };
  const table = mapping ? pickRows(distinct, mapping) : distinct;
  for (const [token, weight] of weights?.entries() ?? []) {
    const vector = rowOf(table, token);
    for (let i = 0; i < vector.length; i++) vector[i] *= weight;
  }
  return staticEncoder(await tokenizerDefinition(files), table, normalize);
}
