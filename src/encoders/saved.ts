import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { z } from "zod";
import { tensorOf } from "../compute/graph.ts";
import { range } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import { type Matrix, pickRows } from "../core/matrix.ts";
import type { ModelFiles } from "../models/model-files.ts";
import { findCheckpoint, openCheckpoint, safetensorsBytes, type Tensor } from "../models/weights.ts";
import { writeModelFolder } from "../models/write-folder.ts";
import type { Encoder } from "./encoder.ts";
import { readSettings } from "./model-settings.ts";

export const MANIFEST = "wenmai.json";
const FORMAT = 1;
/** Topics have a later format than encoders. */
const NEWEST_FORMAT = 2;
const KINDS = [
  "lsa",
  "whitening",
  "flow",
  "static",
  "simcse",
  "esimcse",
  "simbert",
  "topics",
  "analysis",
  "matcher",
] as const;

/** The files of a folder, by path. */
export type Contents = Readonly<Record<string, string | Buffer[]>>;

/** An encoder that can be written out whole. */
export interface Savable extends Encoder<Matrix> {
  contents(): Promise<Contents>;
}

export function isSavable(encoder: Encoder): encoder is Savable {
  return "contents" in Object(encoder);
}

/** Writes a fitted encoder to a folder that `loadEncoder` reads. The folder appears whole or not at all. */
export async function saveEncoder(encoder: Encoder, folder: string): Promise<void> {
  if (!isSavable(encoder)) throw new InputError("saved.unsavable");
  await writeModelFolder(folder, await encoder.contents());
}

export function contentsOf(
  kind: string,
  settings: object,
  matrices: Readonly<Record<string, Matrix>>,
): Contents {
  const tensors = Object.entries(matrices).map(([name, matrix]) => [name, tensorOf(matrix)]);
  return tensorContents(kind, settings, Object.fromEntries(tensors));
}

export function tensorContents(
  kind: string,
  settings: object,
  tensors: Readonly<Record<string, Tensor>>,
): Contents {
  const weights = safetensorsBytes(tensors);
  const sha256 = weights.reduce((hash, part) => hash.update(part), createHash("sha256")).digest("hex");
  return {
    [MANIFEST]: `${JSON.stringify({ format: FORMAT, kind, sha256, ...settings })}\n`,
    "model.safetensors": weights,
  };
}

/** The kind of model in a folder that wenmai saved, once it is found whole; undefined for any other folder. */
export async function savedKind(files: ModelFiles) {
  if ((await files.json(MANIFEST)) === undefined) return undefined;
  const { format } = await readSettings(files, MANIFEST, z.object({ format: z.int().min(1) }));
  if (format > NEWEST_FORMAT) throw new InputError("saved.newerFormat", { model: files.name, format });
  const kinds = z.enum(KINDS);
  const { kind, sha256 } = await readSettings(files, MANIFEST, z.object({ kind: kinds, sha256: z.string() }));
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(await findCheckpoint(files))) hash.update(chunk);
  if (hash.digest("hex") === sha256) return kind;
  throw new InputError("saved.damagedWeights", { model: files.name });
}

/** Rows in the order of their features' spelling, since the order of first occurrence would spell out a text. */
export function inSpellingOrder(features: readonly string[], isKept = (_row: number) => true) {
  const order = range(features.length)
    .filter(isKept)
    .sort((a, b) => (features[a] < features[b] ? -1 : 1));
  return { features: order.map((row) => features[row]), sorted: (matrix: Matrix) => pickRows(matrix, order) };
}

/** Makes a function that reads a saved matrix, which must have the given shape. */
export async function matrixReader(
  files: ModelFiles,
): Promise<(name: string, rows?: number, cols?: number) => Matrix> {
  const checkpoint = await openCheckpoint(await findCheckpoint(files));
  return (name, rows, cols) => {
    const tensor = checkpoint.names.includes(name) ? checkpoint.read(name) : undefined;
    if (
      tensor?.shape.length === 2 &&
      tensor.shape[0] === (rows ?? tensor.shape[0]) &&
      tensor.shape[1] === (cols ?? tensor.shape[1])
    )
      return { rows: tensor.shape[0], cols: tensor.shape[1], data: tensor.data };
    throw new InputError("saved.badShape", { model: files.name, weights: name });
  };
}
