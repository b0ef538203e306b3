/** What runs in a transformer's own workers. Each serves one model, and keeps it loaded. */
import { TensorGraph } from "../../compute/graph.ts";
import { type Precision, signedBytesAreExact } from "../../compute/linear.ts";
import { compile, type Program } from "../../compute/onnx.ts";
import { InputError } from "../../core/errors.ts";
import { type Matrix, rowOf } from "../../core/matrix.ts";
import { openCheckpoint } from "../../models/weights.ts";
import type { Architecture } from "./architecture.ts";
import { distanceBuckets } from "./distances.ts";
import { InferenceLayers } from "./inference.ts";
import { hiddenStates } from "./network.ts";
import { Parameters, POSITIONS, WORDS } from "./parameters.ts";
import { type Pooling, pool, statesFor } from "./pooling.ts";

export interface Model {
  readonly name: string;
  readonly checkpoint: string;
  readonly architecture: Architecture;
  readonly pooling: Pooling;
  readonly precision: Precision;
}

/** Embeddings are looked up outside the graph, so that all workers can share them. They are most of some models. */
export interface Embeddings {
  readonly words: Matrix;
  /** With everything that is the same for all tokens already added. */
  readonly positions: Matrix;
}

export interface Batch {
  readonly model: Model;
  readonly embeddings: Embeddings;
  /** Sequences of one length, end to end. */
  readonly ids: Int32Array;
  readonly length: number;
  /** How many leading tokens of each sequence pooling leaves out. */
  readonly skipped: number;
}

let loaded: { precision: Precision; program: Program } | undefined;

const parametersOf = async ({ checkpoint, name }: Model) =>
  new Parameters(await openCheckpoint(checkpoint), name);

/** A worker takes one task at a time, so nothing else is using the program that this replaces. */
async function programFor(model: Model): Promise<Program> {
  if (loaded?.precision !== model.precision) {
    await loaded?.program.release();
    loaded = undefined;
    loaded = { precision: model.precision, program: await build(model) };
  }
  return loaded.program;
}

export async function loadModel(model: Model): Promise<void> {
  await programFor(model);
}

export async function readEmbeddings(model: Model): Promise<Embeddings> {
  const parameters = await parametersOf(model);
  const positions = parameters.read(POSITIONS, true);
  const { firstPosition, maxTokens } = model.architecture;
  if (positions.rows < firstPosition + maxTokens) parameters.refuse("position_embeddings");
  for (const table of model.architecture.constantEmbeddings) {
    const constant = rowOf(parameters.read(`${table}.weight`), 0);
    for (let at = 0; at < positions.data.length; at++) positions.data[at] += constant[at % positions.cols];
  }
  return { words: parameters.read(WORDS, true), positions };
}

async function build(model: Model): Promise<Program> {
  const { architecture, precision, pooling } = model;
  const arithmetic =
    precision === "fp32" ? "float" : (await signedBytesAreExact()) ? "signed bytes" : "unsigned bytes";
  const graph = new TensorGraph();
  const layers = new InferenceLayers(graph, architecture, await parametersOf(model), arithmetic);
  const states = hiddenStates(architecture, layers, { value: graph.input("embeddings") });
  return compile(
    graph,
    graph.apply(
      "Mean",
      statesFor(pooling, states).map((state) => layers.settle(state)),
    ),
  );
}

/** The pooled vector of each sequence, end to end. */
export async function encodeBatch(batch: Batch): Promise<Float32Array> {
  const { model, ids, length, skipped } = batch;
  const { hidden, relativeBias } = model.architecture;
  const count = ids.length / length;
  const { data } = await (await programFor(model)).run({
    embeddings: embed(batch),
    sequences: { shape: [3], data: BigInt64Array.from([count, length, hidden], BigInt) },
    ...(relativeBias && { distances: distanceBuckets(length) }),
  });
  const pooled = new Float32Array(count * hidden);
  for (let i = 0; i < count; i++) {
    const rows = data.subarray(i * length * hidden, (i + 1) * length * hidden);
    pool(model.pooling, rows, Math.min(skipped, length - 1), pooled.subarray(i * hidden, (i + 1) * hidden));
  }
  return pooled;
}

function embed({ model, embeddings: { words, positions }, ids, length }: Batch) {
  const width = words.cols;
  const data = new Float32Array(ids.length * width);
  for (let token = 0; token < ids.length; token++) {
    const id = ids[token];
    if (id >= words.rows) throw new InputError("transformer.tooManyTokens", { model: model.name });
    const position = (model.architecture.firstPosition + (token % length)) * width;
    for (let i = 0; i < width; i++)
      data[token * width + i] = words.data[id * width + i] + positions.data[position + i];
  }
  return { shape: [ids.length, width], data };
}

export const loadingModel = { module: import.meta.url, run: loadModel };
export const readingEmbeddings = { module: import.meta.url, run: readEmbeddings };
export const encoding = { module: import.meta.url, run: encodeBatch };
