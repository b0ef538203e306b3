import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../core/errors.ts";
import { LIMITS } from "../core/limits.ts";
import { fileError } from "../io/messages.ts";
import { parseJson } from "../io/tables/parse-json.ts";
import { type HubOptions, openRepository, parseHubName } from "./hub/repository.ts";
import { isInside, statIfAny } from "./paths.ts";
import { unzippedModel } from "./zip.ts";

/** The files of one model, in a folder or on the hub. */
export interface ModelFiles {
  readonly name: string;
  /** The local path of a file such as "1_Pooling/config.json", downloaded if need be; undefined if there is none. */
  find(file: string): Promise<string | undefined>;
  /** The parsed content of a JSON file; undefined if there is none. */
  json(file: string): Promise<unknown>;
}

/** Opens a folder, a zip of one or, if there is none of that name, a hub model: "org/model" with an optional "@revision". */
export async function openModel(name: string, run: HubOptions = {}): Promise<ModelFiles> {
  const locate = await locator(name, run);

  async function find(file: string): Promise<string | undefined> {
    // A model's JSON names its subfolders, and its own folder as "" or ".".
    const path = file.replace(/^(?:\.\/)+/, "");
    if (isInside(path)) return locate(path);
    throw new InputError("models.outside", { model: name, file });
  }

  async function json(file: string): Promise<unknown> {
    const path = await find(file);
    if (path === undefined) return undefined;
    return parseJson(await readModelText(path), path);
  }

  return { name, find, json };
}

export async function readModelText(path: string): Promise<string> {
  try {
    const most = LIMITS.wholeFileBytes;
    if ((await stat(path)).size > most) throw new InputError("models.hugeFile", { path, most });
    return (await readFile(path, "utf8")).replace(/^\ufeff/, "");
  } catch (error) {
    throw fileError(error, "read", path);
  }
}

async function locator(name: string, run: HubOptions): Promise<ModelFiles["find"]> {
  const existing = await statIfAny(name);
  if (existing) {
    const folder = existing.isDirectory() ? name : await unzippedModel(name);
    if (!folder) throw new InputError("models.isFile", { path: name });
    return async (file) => ((await statIfAny(join(folder, file)))?.isFile() ? join(folder, file) : undefined);
  }
  const hubName = parseHubName(name);
  // "models/typo" is a mistyped path if there is a folder "models".
  const isPath = name.includes("/") && (await statIfAny(name.split("/")[0]))?.isDirectory();
  if (hubName && !isPath) return openRepository(hubName, run);
  throw new InputError("models.noSuchPath", { path: name });
}
