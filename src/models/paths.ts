import type { Stats } from "node:fs";
import { stat } from "node:fs/promises";
import { errorCode, fileError } from "../io/messages.ts";

/** The files that may hold a model's weights, the better first. */
export const WEIGHT_FILES = ["model.safetensors", "pytorch_model.bin"];

/** Whether a slash-separated path stays below the folder that it is joined to, on every system. */
export function isInside(path: string): boolean {
  return path.split("/").every((part) => !/^[. ]*$|[\\:\p{Cc}]/u.test(part));
}

export async function statIfAny(path: string): Promise<Stats | undefined> {
  try {
    return await stat(path);
  } catch (error) {
    if (["ENOENT", "ENOTDIR", "ENAMETOOLONG"].includes(errorCode(error))) return undefined;
    throw fileError(error, "read", path);
  }
}
