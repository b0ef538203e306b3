import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { printable } from "../core/messages/format.ts";
import type { ModelFiles } from "../models/model-files.ts";

/** A JSON file of a model, checked. `absent` stands for a file that the model does not have. */
export async function readSettings<Schema extends z.ZodType>(
  files: ModelFiles,
  file: string,
  schema: Schema,
  absent?: z.input<Schema>,
): Promise<z.output<Schema>> {
  const json = (await files.json(file)) ?? absent;
  if (json === undefined) throw new InputError("saved.missingFile", { model: files.name, file });
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new InputError("saved.damagedSettings", {
    model: files.name,
    file,
    reason: [...path, message].join(": "),
  });
}

/** The same for settings that decide a model's vectors, where one that we do not know cannot be passed over. */
export async function readKnownSettings<Shape extends z.ZodRawShape>(
  files: ModelFiles,
  file: string,
  shape: Shape,
  absent?: Record<string, unknown>,
) {
  const json = await readSettings(files, file, z.record(z.string(), z.unknown()), absent);
  const { data, error } = z.strictObject(shape).safeParse(json);
  if (!error) return data;
  const [issue] = error.issues;
  const isUnknown = issue.code === "unrecognized_keys" && issue.path.length === 0;
  return refuseSetting(files.name, file, json, isUnknown ? issue.keys[0] : String(issue.path[0]));
}

export function refuseSetting(model: string, file: string, settings: object, setting: string): never {
  const value = printable(JSON.stringify(Reflect.get(settings, setting)) ?? "nothing").slice(0, 100);
  throw new InputError("transformer.unknownSetting", { model, file, setting, value });
}
