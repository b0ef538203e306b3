/** What can be downloaded of a revision. Each is made when first asked for, and appears whole or not at all. */
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { basename, join, relative, sep } from "node:path";
import { gzipSync } from "node:zlib";
import type { NoteListener } from "../../core/run.ts";
import { writeChunks } from "../../io/writers/destination.ts";
import { type ResultFormat, writeResults } from "../../io/writers/results.ts";
import type { Language } from "../../report/data.ts";
import { pageOf } from "../../report/html.ts";
import { reportData } from "../../report/report.ts";
import type { Analysis } from "../../topics/analysis.ts";
import { recordsOf } from "../../topics/records.ts";
import { saveTopics } from "../../topics/storage/save.ts";
import { resultsOf } from "../../topics/views/results.ts";
import type { Notice } from "../api/responses.ts";
import { analysisFolder, NOTES, outputPath, VIEW } from "../folders.ts";
import { collectInto } from "../notices.ts";
import { analysisAt, planOf, type StoredSettings, settingsOf } from "./stored-job.ts";

interface Task {
  readonly folder: string;
  readonly revision: string;
  readonly name: OutputName;
}

interface Order extends Omit<Task, "name"> {
  readonly analysis: Analysis;
  readonly settings: StoredSettings;
  /** Where to write. */
  readonly path: string;
  readonly onNote: NoteListener;
}

const rows =
  (format: ResultFormat) =>
  async ({ analysis, settings, path, onNote }: Order) => {
    const hasViews = format === "json" || format === "xlsx";
    const analyses = hasViews ? await planOf(recordsOf(analysis.inputs), settings).analyze(analysis) : {};
    await writeResults(resultsOf(analysis, analyses, settings), format, path, { onNote });
  };

async function drawn({ analysis, settings, onNote }: Order, language?: Language) {
  const { trends, groups } = await planOf(recordsOf(analysis.inputs), settings, onNote).analyze(analysis);
  return reportData(analysis, {
    title: settings.name,
    seed: settings.seed,
    language,
    trends,
    groups,
    reportField: settings.reportField,
    onNote,
  });
}

const report = (language?: Language) => async (order: Order) =>
  writeChunks([await pageOf(await drawn(order, language))], order.path);

/** The archive holds the folder itself, so that unpacking it scatters nothing. */
async function writeZip(folder: string, path: string): Promise<void> {
  const files: Record<string, Uint8Array> = {};
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(folder, file).replaceAll(sep, "/")] = await readFile(file);
  }
  const { zipSync } = await import("fflate");
  await writeChunks([Buffer.from(zipSync({ [basename(folder)]: files }, { level: 1 }))], path);
}

const MAKERS = {
  [VIEW]: async (order: Order) =>
    writeChunks([gzipSync(JSON.stringify(await drawn(order)), { level: 1 })], order.path),
  "result.json": rows("json"),
  "labelled.csv": rows("csv"),
  "labelled.jsonl": rows("jsonl"),
  "labelled.xlsx": rows("xlsx"),
  "report.html": report(),
  "report.en.html": report("en"),
  "report.zh.html": report("zh"),
  model: ({ analysis, path }: Order) => saveTopics(analysis, path),
  "model.zip": async (order: Order): Promise<void> =>
    writeZip(await make({ ...order, name: "model" }), order.path),
  "analysis.zip": ({ folder, revision, path }: Order) => writeZip(analysisFolder(folder, revision), path),
};

export type OutputName = keyof typeof MAKERS;

export async function writeOutput({ folder, revision, name }: Task, onNote: NoteListener): Promise<void> {
  await mkdir(outputPath(folder, revision), { recursive: true });
  const [analysis, settings] = [await analysisAt(folder, revision), await settingsOf(folder)];
  await MAKERS[name]({
    folder,
    revision,
    analysis,
    settings,
    path: outputPath(folder, revision, name),
    onNote,
  });
}

/** Returns the output's path. */
export async function make(task: Task): Promise<string> {
  const path = outputPath(task.folder, task.revision, task.name);
  if (existsSync(path)) return path;
  const notes: Notice[] = [];
  await writeOutput(task, collectInto(notes));
  if (notes.length > 0) await writeFile(path + NOTES, JSON.stringify(notes));
  return path;
}

export const making = { module: import.meta.url, run: make };
