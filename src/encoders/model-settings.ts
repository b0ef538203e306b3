import type { z } from "zod";
import { InputError } from "../core/errors.ts";
import type { ModelFiles } from "../models/model-files.ts";

/** A JSON file of a model, checked. `absent` stands for a file that the model does not have. */
export async function readSettings<Schema extends z.ZodType>(
  files: ModelFiles,
  file: string,
  schema: Schema,
  absent?: z.input<Schema>,
): Promise<z.output<Schema>> {
  const { data, error } = schema.safeParse((await files.json(file)) ?? absent);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(
    `${file} of ${files.name} is damaged (${[...path, message].join(": ")}). Get the model again.`,
  );
}
