/** A job's folder, as a worker reads and writes it. */

import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { NoteListener } from "../../core/run.ts";
import { loadEncoder } from "../../encoders/load.ts";
import type { Source } from "../../encoders/options.ts";
import type { InputDocument } from "../../io/documents.ts";
import type { Analysis } from "../../topics/analysis.ts";
import type { TopicOptions } from "../../topics/options.ts";
import { loadAnalysis } from "../../topics/storage/load.ts";
import { saveAnalysis } from "../../topics/storage/save.ts";
import { planAnalyses } from "../../topics/views/analyses.ts";
import type { JobSettings } from "../api/requests.ts";
import {
  analysisFolder,
  DOCUMENTS,
  readJson,
  revisionFolder,
  SETTINGS,
  TABLES,
  VECTORS,
  WORKBOOK,
} from "../folders.ts";
import { withoutDownloads } from "./offline.ts";
import type { Content } from "./uploads.ts";

/** A job keeps the encoder that it was fitted with, whatever a later server is started with. */
export type StoredSettings = JobSettings & { readonly source?: Source };

/** The text is left out where its field has it. */
type StoredDocument = Omit<InputDocument, "text"> & { readonly text?: string };

export async function writeInputs(
  job: string,
  { documents, tables, workbook }: Content,
  settings: StoredSettings,
) {
  const stored = documents.map(
    ({ text, ...rest }): StoredDocument =>
      rest.fields[rest.textField ?? ""] === text ? rest : { ...rest, text },
  );
  await mkdir(revisionFolder(job));
  for (const [name, value] of Object.entries({ [DOCUMENTS]: stored, [SETTINGS]: settings, [TABLES]: tables }))
    await writeFile(join(job, name), JSON.stringify(value), { flush: true });
  if (workbook) await writeFile(join(job, WORKBOOK), workbook, { flush: true });
}

/** A job of format 1 kept neither. */
export async function tablesOf(job: string): Promise<Omit<Content, "documents">> {
  return {
    tables: existsSync(join(job, TABLES)) ? await readJson(job, TABLES) : [],
    workbook: existsSync(join(job, WORKBOOK)) ? await readFile(join(job, WORKBOOK)) : undefined,
  };
}

export const settingsOf = (job: string) => readJson<StoredSettings>(job, SETTINGS);

export async function documentsOf(job: string): Promise<InputDocument[]> {
  return (await readJson<StoredDocument[]>(job, DOCUMENTS)).map((document) => ({
    ...document,
    text: document.text ?? String(document.fields[document.textField ?? ""]),
  }));
}

/** Splits a job's settings into the options of the fit and the work that follows it. */
export function planOf(documents: readonly InputDocument[], stored: StoredSettings, onNote?: NoteListener) {
  const { reading = {}, name: _name, trends: _trends, source: _source, llm: _llm, ...flags } = stored;
  return planAnalyses(documents, { ...flags, onNote }, reading);
}

export async function fitOptionsOf(job: string, documents: readonly InputDocument[]): Promise<TopicOptions> {
  const settings = await settingsOf(job);
  const { options } = planOf(documents, settings);
  if (!settings.source) return options;
  // A retry then encodes nothing twice, and the vectors are deleted with the job.
  const { name, ...rest } = settings.source;
  return {
    ...options,
    encoder: await loadEncoder(name, { ...rest, offline: true, cache: join(job, VECTORS) }),
  };
}

/** The last one stays in memory, so that a run of edits reads the documents' words once. */
let held: { readonly folder: string; readonly analysis: Analysis } | undefined;

export async function analysisAt(job: string, revision: string): Promise<Analysis> {
  const folder = analysisFolder(job, revision);
  if (held?.folder !== folder)
    held = { folder, analysis: await loadAnalysis(folder, await withoutDownloads(folder)) };
  return held.analysis;
}

export async function writeAnalysis(job: string, revision: string, analysis: Analysis): Promise<void> {
  const folder = analysisFolder(job, revision);
  await saveAnalysis(analysis, folder);
  held = { folder, analysis };
}
