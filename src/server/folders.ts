/**
 * The data folder. Whatever a job's record names is complete, since the record is written last and in one step.
 *
 *     drafts/ID/                   a request as it arrives: BODY, and for an upload then FILES
 *     jobs/ID/                     RECORD, SETTINGS, DOCUMENTS
 *     jobs/ID/revisions/ID/        the topics after the fit or an edit: STATE, VIEW, and outputs made on demand
 */
import { randomBytes } from "node:crypto";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";

export const BODY = "body";
export const FILES = "files";
export const RECORD = "job.json";
export const SETTINGS = "settings.json";
export const DOCUMENTS = "documents.json";
export const STATE = "state.json";
export const VIEW = "view.json.gz";

export const newId = () => randomBytes(12).toString("hex");

/** Only such a name is ever joined to a path, listed or removed. */
export const isId = (name: string) => /^[0-9a-f]{24}$/.test(name);

export const revisionFolder = (job: string, revision = "") => join(job, "revisions", revision);

export const removeFolder = (path: string) => rm(path, { recursive: true, force: true, maxRetries: 3 });

export async function readJson<Value>(folder: string, name: string): Promise<Value> {
  return JSON.parse(await readFile(join(folder, name), "utf8"));
}
