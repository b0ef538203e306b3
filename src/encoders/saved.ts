import { z } from "zod";
import { InputError } from "../core/errors.ts";
import type { Matrix } from "../core/matrix.ts";
import type { ModelFiles } from "../io/models/model-files.ts";
import { findCheckpoint, openCheckpoint, safetensorsBytes } from "../io/models/weights.ts";
import { writeModelFolder } from "../io/models/write-folder.ts";
import type { Encoder } from "./encoder.ts";
import { readSettings } from "./model-settings.ts";

export const MANIFEST = "wenmai.json";
const FORMAT = 1;

/** The files of a folder, by path. */
export type Contents = Readonly<Record<string, string | Buffer[]>>;

/** An encoder that can be written out whole. */
export interface Savable extends Encoder<Matrix> {
  contents(): Promise<Contents>;
}

export function isSavable(encoder: Encoder): encoder is Savable {
  return "contents" in encoder;
}

/** Writes a fitted encoder to a folder that `loadEncoder` reads. The folder appears whole or not at all. */
export async function saveEncoder(encoder: Encoder, folder: string): Promise<void> {
  if (!isSavable(encoder)) throw new InputError("Only LSA, whitening and static encoders can be saved.");
  await writeModelFolder(folder, await encoder.contents());
}

export function contentsOf(
  kind: string,
  settings: object,
  matrices: Readonly<Record<string, Matrix>>,
): Contents {
  const tensors = Object.entries(matrices).map(([name, { rows, cols, data }]) => [
    name,
    { shape: [rows, cols], data },
  ]);
  return {
    [MANIFEST]: `${JSON.stringify({ format: FORMAT, kind, ...settings })}\n`,
    "model.safetensors": safetensorsBytes(Object.fromEntries(tensors)),
  };
}

/** The kind of model in a folder that wenmai saved, or undefined for any other folder. */
export async function savedKind(files: ModelFiles) {
  if ((await files.json(MANIFEST)) === undefined) return undefined;
  const { format } = await readSettings(files, MANIFEST, z.object({ format: z.int().min(1) }));
  if (format > FORMAT)
    throw new InputError(`${files.name} was saved in a newer format (${format}). Upgrade wenmai.`);
  return (
    await readSettings(files, MANIFEST, z.object({ kind: z.enum(["lsa", "whitening", "static", "topics"]) }))
  ).kind;
}

/** Makes a function that reads a saved matrix, which must have the given shape. */
export async function matrixReader(
  files: ModelFiles,
): Promise<(name: string, rows: number, cols?: number) => Matrix> {
  const checkpoint = await openCheckpoint(await findCheckpoint(files));
  return (name, rows, cols) => {
    const tensor = checkpoint.names.includes(name) ? checkpoint.read(name) : undefined;
    if (
      tensor?.shape.length === 2 &&
      tensor.shape[0] === rows &&
      tensor.shape[1] === (cols ?? tensor.shape[1]) &&
      tensor.data.every(Number.isFinite)
    )
      return { rows, cols: tensor.shape[1], data: tensor.data };
    throw new InputError(
      `The "${name}" weights of ${files.name} do not fit its settings. Train or copy it again.`,
    );
  };
}
