/** What can be downloaded of a revision. Each is made when first asked for, and appears whole or not at all. */
import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { gzipSync } from "node:zlib";
import type { NoteListener } from "../../core/run.ts";
import { zip } from "../../io/sources/zip.ts";
import { writeChunks } from "../../io/writers/destination.ts";
import { type ResultFormat, writeResults } from "../../io/writers/results.ts";
import type { Language } from "../../report/data.ts";
import { pageOf } from "../../report/html.ts";
import { type ReportOptions, reportData } from "../../report/report.ts";
import type { Analysis } from "../../topics/analysis.ts";
import { codeQuality } from "../../topics/coding/quality.ts";
import { recordsOf } from "../../topics/records.ts";
import { saveTopics } from "../../topics/storage/save.ts";
import { filterableColumns } from "../../topics/views/columns.ts";
import { resultsOf } from "../../topics/views/results.ts";
import type { Notice } from "../api/responses.ts";
import { analysisFolder, NOTES, outputPath, VIEW } from "../folders.ts";
import { collectInto } from "../notices.ts";
import { reviewOf } from "./coding.ts";
import { analysisAt, planOf, type StoredSettings, settingsOf, tablesOf } from "./stored-job.ts";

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

const json =
  (of: (analysis: Analysis) => Promise<object>) =>
  async ({ analysis, path }: Order) =>
    writeChunks([JSON.stringify(await of(analysis))], path);

const rows =
  (format: ResultFormat) =>
  async ({ folder, analysis, settings, path, onNote }: Order) => {
    const { analyze } = planOf(recordsOf(analysis.inputs), settings);
    const hasViews = format === "json" || format === "xlsx";
    const analyses = hasViews
      ? { ...(await analyze(analysis)), codeQuality: await codeQuality(analysis) }
      : {};
    await writeResults(resultsOf(analysis, analyses, settings), format, path, {
      ...(await tablesOf(folder)),
      onNote,
    });
  };

async function drawn({ analysis, settings, onNote }: Order, options: ReportOptions) {
  const { trends, groups } = await planOf(recordsOf(analysis.inputs), settings, onNote).analyze(analysis);
  return reportData(analysis, {
    title: settings.name,
    seed: settings.seed,
    trends,
    groups,
    onNote,
    ...options,
  });
}

/** The app's own page searches whole texts and filters by any column. */
async function view(order: Order): Promise<void> {
  const data = await drawn(order, {
    longestText: Infinity,
    reportField: filterableColumns(order.analysis.inputs),
  });
  await writeChunks([gzipSync(JSON.stringify(data), { level: 1 })], order.path);
}

/** A report is passed on, so it holds only the columns that the user chose. */
const report = (language?: Language) => async (order: Order) =>
  writeChunks(
    [await pageOf(await drawn(order, { language, reportField: order.settings.reportField }))],
    order.path,
  );

/** The archive holds the folder itself, so that unpacking it scatters nothing. */
async function writeZip(folder: string, path: string): Promise<void> {
  const files = new Map<string, Uint8Array>();
  for (const entry of await readdir(folder, { recursive: true, withFileTypes: true })) {
    const file = join(entry.parentPath, entry.name);
    if (entry.isFile()) files.set(relative(dirname(folder), file).replaceAll(sep, "/"), await readFile(file));
  }
  await writeChunks([zip(files)], path);
}

const MAKERS = {
  [VIEW]: view,
  "review.json": json(reviewOf),
  "quality.json": json(async (analysis) => (await codeQuality(analysis)) ?? { codes: [] }),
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
