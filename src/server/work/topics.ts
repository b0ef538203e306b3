/** The work that makes a new revision of a job. */

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Progress } from "../../core/run.ts";
import type { Analysis } from "../../topics/analysis.ts";
import { editTopics } from "../../topics/edit/edit.ts";
import { fitTopics } from "../../topics/fit.ts";
import { analysisOfFormat1, type Format1Revision } from "../../topics/storage/format-1-job.ts";
import { loadAnalysis } from "../../topics/storage/load.ts";
import type { Change } from "../api/requests.ts";
import type { Notice } from "../api/responses.ts";
import { NAMES, outputPath, readJson, removeFolder, revisionFolder, SAVED, VIEW } from "../folders.ts";
import type { Revision } from "../job-store.ts";
import { collectInto } from "../notices.ts";
import type { Llm } from "../options.ts";
import { correctionOf } from "./coding.ts";
import { withoutDownloads } from "./offline.ts";
import { writeOutput } from "./outputs.ts";
import { analysisAt, documentsOf, fitOptionsOf, settingsOf, writeAnalysis } from "./stored-job.ts";

const LABELS_LISTED = 3;

interface Task {
  readonly folder: string;
  /** The id of the revision to write. */
  readonly revision: string;
  /** That of the server as it runs now, so nothing goes to one that it no longer names. */
  readonly llm?: Llm;
}

async function namingOf({ folder, llm }: Task) {
  const isWanted = llm && (await settingsOf(folder)).llm !== false;
  return isWanted ? { llm: llm.url, llmModel: llm.model, cache: join(folder, NAMES) } : {};
}

export async function fit(task: Task & { notes: Notice[] }, onProgress: (progress: Progress) => void) {
  const { folder, notes } = task;
  onProgress({ stage: "Starting", done: 0, total: 1 });
  const run = { onProgress, onNote: collectInto(notes), ...(await namingOf(task)) };
  const documents = await documentsOf(folder);
  const analysis = existsSync(join(folder, SAVED))
    ? await loadAnalysis(join(folder, SAVED), await withoutDownloads(join(folder, SAVED)))
    : await fitTopics(documents, { ...(await fitOptionsOf(folder, documents)), ...run });
  onProgress({ stage: "Drawing the report", done: 0, total: 1 });
  const revision = await publish(task, analysis);
  await writeOutput({ ...task, name: VIEW }, run.onNote);
  return { revision, notes };
}

export async function edit(task: Task & { from: string; change: Change }) {
  const notes: Notice[] = [];
  const before = await analysisAt(task.folder, task.from);
  const [{ change }, run] = [task, { onNote: collectInto(notes), ...(await namingOf(task)) }];
  const made = change.type === "table" ? await correctionOf(before, change.upload) : change;
  const after = await editTopics(before, made, run);
  return { revision: await publish(task, after), notes };
}

/** Makes one analysis of a format 1 job's revisions, and writes it into the last of them. */
export async function migrate({ folder, revisions }: { folder: string; revisions: readonly string[] }) {
  const states = revisions.map((id) =>
    readJson<{ snapshot: Format1Revision }>(revisionFolder(folder, id), "state.json"),
  );
  const snapshots = (await Promise.all(states)).map(({ snapshot }) => snapshot);
  const [documents, last] = [await documentsOf(folder), revisions[revisions.length - 1]];
  const analysis = await analysisOfFormat1(snapshots, documents, await fitOptionsOf(folder, documents));
  await removeFolder(outputPath(folder, last));
  await writeAnalysis(folder, last, analysis);
}

async function publish({ folder, revision }: Task, analysis: Analysis): Promise<Revision> {
  await writeAnalysis(folder, revision, analysis);
  const { topics, edits } = analysis;
  return {
    id: revision,
    topics: topics.length,
    labels: topics.slice(0, LABELS_LISTED).map(({ label }) => label),
    canUndo: edits.done.at(-1)?.state !== undefined,
    canRedo: edits.undone.length > 0,
  };
}

export const fitting = { module: import.meta.url, run: fit };
export const editing = { module: import.meta.url, run: edit };
export const migrating = { module: import.meta.url, run: migrate };
