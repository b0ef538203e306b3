import { isAbsolute, join, normalize, resolve, sep } from "node:path";
import { z } from "zod";
import { InputError } from "../core/errors.ts";

export const outFolder = z
  .string()
  .min(1)
  .meta({ title: "folder", description: "where to save the encoder" });

/** A bare relative path could be taken for the name of a hub model. */
export const asEncoder = (out: string) => (isAbsolute(out) ? out : `./${normalize(out)}`);

const liesIn = (path: string, folder: string) => (resolve(path) + sep).startsWith(join(resolve(folder), sep));

/** Refuses, before the work starts, a folder that a model cannot be saved to without loss. */
export async function checkFolder(
  folder: string,
  kind: string,
  otherFiles: readonly (string | undefined)[],
): Promise<void> {
  const { checkModelFolder } = await import("../models/write-folder.ts");
  await checkModelFolder(folder, kind);
  const inside = otherFiles.find((file) => file && liesIn(file, folder));
  if (inside) throw new InputError("modelFolder.holdsFile", { file: inside, folder });
}

/** A run that resumed would read its own checkpoint's files as documents. */
export function checkOutside(folder: string, inputs: readonly string[]): void {
  const around = inputs.find((input) => liesIn(folder, input));
  if (around) throw new InputError("modelFolder.inInput", { folder, input: around });
}
