import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { parseOptions, runOptions } from "../../core/options.ts";
import { loadBase } from "../../encoders/base.ts";
import { baseLoader } from "../../encoders/load.ts";
import { readSettings } from "../../encoders/model-settings.ts";
import { loadOptions } from "../../encoders/options.ts";
import { MANIFEST, savedKind } from "../../encoders/saved.ts";
import type { Table } from "../../io/tables/table.ts";
import { type ModelFiles, openModel } from "../../models/model-files.ts";
import { findCheckpoint, openCheckpoint } from "../../models/weights.ts";
import type { Analysis } from "../analysis.ts";
import { documentsOf } from "../assemble.ts";
import { handleOf } from "../assign/encoder-handle.ts";
import type { TopicModel } from "../model.ts";
import type { Topics } from "../source.ts";
import { modelOfFormat1 } from "./format-1.ts";
import { unpack } from "./packing.ts";
import { ANALYSIS, DOCUMENTS } from "./save.ts";
import { analysisSchema, modelSchema } from "./schema.ts";
import { TABLES, tablesSchema } from "./tables.ts";

const topicLoadOptions = z.strictObject({
  cache: loadOptions.shape.cache,
  offline: loadOptions.shape.offline,
  /** Where the encoder that the model was fitted with is now, if it has moved. */
  encoder: z.string().min(1).optional(),
  encoderModel: loadOptions.shape.encoderModel,
  ...runOptions,
});

export type TopicLoadOptions = z.input<typeof topicLoadOptions>;

/** A saved model, or the model of a saved analysis. */
export async function loadTopics(folder: string, options: TopicLoadOptions = {}): Promise<TopicModel> {
  return (await open(folder, options)).model;
}

export async function loadAnalysis(folder: string, options: TopicLoadOptions = {}): Promise<Analysis> {
  const { files, kind, model } = await open(folder, options);
  if (kind !== "analysis") throw new InputError("topics.onlyModel", { folder });
  return analysisIn(files, model);
}

/** Whichever of the two a folder holds. */
export async function loadSaved(folder: string, options: TopicLoadOptions = {}): Promise<Topics> {
  const { files, kind, model } = await open(folder, options);
  return kind === "analysis" ? analysisIn(files, model) : model;
}

/** The tables that a saved analysis was read from, if it kept any. */
export async function loadTables(folder: string): Promise<Table[]> {
  const files = await openModel(resolve(folder), {});
  return checked(files, tablesSchema, await files.json(TABLES));
}

async function open(folder: string, options: TopicLoadOptions) {
  const settings = parseOptions(topicLoadOptions, options);
  // A full path is never taken for a name on the hub.
  const files = await openModel(resolve(folder), settings);
  const kind = await savedKind(files);
  if (kind !== "topics" && kind !== "analysis") throw new InputError("topics.notSaved", { folder });
  const manifest = await readSettings(
    files,
    MANIFEST,
    z.object({ format: z.int(), model: z.unknown().optional() }),
  );
  const saved =
    manifest.format === 1
      ? await modelOfFormat1(files)
      : checked(files, modelSchema, await withTensors(files, manifest.model));
  const encoder = saved.encoder && handleOf(await loadBase(files, baseLoader(settings, settings.encoder)));
  return { files, kind, model: { ...saved, encoder } };
}

async function analysisIn(files: ModelFiles, model: TopicModel): Promise<Analysis> {
  const [path, rest] = [await files.find(DOCUMENTS), await withTensors(files, await files.json(ANALYSIS))];
  const inputs: unknown[] = [];
  try {
    if (path) for await (const line of createInterface(createReadStream(path))) inputs.push(JSON.parse(line));
  } catch (error) {
    throw new InputError("topics.damaged", { folder: files.name, part: DOCUMENTS }).causedBy(error);
  }
  const analysis = checked(files, analysisSchema, { ...Object(rest), model, inputs, documents: [] });
  return { ...analysis, model, documents: documentsOf(analysis, analysis.assignments) };
}

async function withTensors(files: ModelFiles, packed: unknown): Promise<unknown> {
  const checkpoint = await openCheckpoint(await findCheckpoint(files));
  return unpack(packed, (name) => checkpoint.read(name, true).data);
}

function checked<T>(files: ModelFiles, schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;
  throw new InputError("topics.damaged", {
    folder: files.name,
    part: error.issues[0].path.join(".") || MANIFEST,
  });
}
