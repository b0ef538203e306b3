/** The names in the data folder, whose layout docs/server.md gives. */
import { randomBytes } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { VERSION } from "../core/version.ts";

export const BODY = "body";
export const FILES = "files";
export const RECORD = "job.json";
export const SETTINGS = "settings.json";
export const DOCUMENTS = "documents.json";
export const TABLES = "tables.json";
export const WORKBOOK = "workbook.xlsx";
/** An analysis that was uploaded, in place of files. */
export const SAVED = "saved";
/** Caches of what an encoder and a chat server gave. */
export const [VECTORS, NAMES] = ["vectors", "names"];
/** Added to the name of an output, for the notes that making it gave. */
export const NOTES = ".notes";
export const VIEW = "view.json.gz";

export const newId = () => randomBytes(12).toString("hex");

/** Only such a name is ever joined to a path, listed or removed. */
export const isId = (name: string) => /^[0-9a-f]{24}$/.test(name);

export const revisionFolder = (job: string, revision = "") => join(job, "revisions", revision);

export const analysisFolder = (job: string, revision: string) =>
  join(revisionFolder(job, revision), "analysis");

/** Each release makes its own outputs, so none reads another's and their shapes are free to change. */
export const outputPath = (job: string, revision: string, name = "") =>
  join(revisionFolder(job, revision), `outputs-${VERSION}`, name);

export const removeFolder = (path: string) => rm(path, { recursive: true, force: true, maxRetries: 3 });

export async function readJson<Value>(folder: string, name: string): Promise<Value> {
  return JSON.parse(await readFile(join(folder, name), "utf8"));
}
