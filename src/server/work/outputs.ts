/** What can be downloaded of a revision. Each is made when first asked for, and appears whole or not at all. */
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile } from "node:fs/promises";
import { join, relative, sep } from "node:path";
import { writeChunks } from "../../io/writers/destination.ts";
import { type ResultFormat, writeResults } from "../../io/writers/results.ts";
import type { Language } from "../../report/data.ts";
import { pageOf } from "../../report/html.ts";
import { saveTopics } from "../../topics/storage/save.ts";
import { assignmentRows } from "../../topics/views/assignment-rows.ts";
import { outputPath, VIEW } from "../folders.ts";
import { StoredJob } from "./stored-job.ts";

type Maker = (job: StoredJob, revision: string, path: string) => Promise<unknown>;

const rows =
  (format: ResultFormat): Maker =>
  async (job, revision, out) => {
    const [snapshot, { analyses }] = [await job.result(revision), await job.state(revision)];
    const results = assignmentRows(snapshot.topics, snapshot.documents, await job.documents());
    const overview = { topics: snapshot.topics, ...analyses };
    await writeResults({ overview, results }, format, out);
  };

const report =
  (language?: Language): Maker =>
  async (job, revision, path) => {
    const view = await job.view(revision);
    await writeChunks([await pageOf({ ...view, language: language ?? view.language })], path);
  };

const model: Maker = async (job, revision, path) => saveTopics(await job.result(revision), path);

const zippedModel: Maker = async (job, revision, path) => {
  const folder = path.replace(/\.zip$/, "");
  if (!existsSync(folder)) await model(job, revision, folder);
  const files: Record<string, Uint8Array> = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(folder, file).replaceAll(sep, "/")] = await readFile(file);
  }
  const { zipSync } = await import("fflate");
  await writeChunks([Buffer.from(zipSync({ model: files }, { level: 1 }))], path);
};

const view: Maker = (job, revision) => job.view(revision);

const MAKERS = {
  [VIEW]: view,
  "result.json": rows("json"),
  "labelled.csv": rows("csv"),
  "labelled.xlsx": rows("xlsx"),
  "report.html": report(),
  "report.en.html": report("en"),
  "report.zh.html": report("zh"),
  model,
  "model.zip": zippedModel,
};

export type OutputName = keyof typeof MAKERS;

interface Task {
  readonly folder: string;
  readonly revision: string;
  readonly name: OutputName;
}

/** Returns the output's path. */
export async function make({ folder, revision, name }: Task): Promise<string> {
  const path = outputPath(folder, revision, name);
  await mkdir(outputPath(folder, revision), { recursive: true });
  if (!existsSync(path)) await MAKERS[name](StoredJob.open(folder), revision, path);
  return path;
}

export const making = { module: import.meta.url, run: make };
