import { rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { errorCode } from "../io/messages.ts";
import type { Job } from "./api/responses.ts";
import { RECORD } from "./folders.ts";
import type { Revision } from "./work/topics.ts";

/** What is on disk of a job. Whether it still runs is not, since a server that is killed writes nothing. */
export interface JobRecord {
  readonly format: 1;
  readonly name?: string;
  readonly created: string;
  readonly documents: number;
  readonly notes: string[];
  readonly state: "started" | "done" | "failed" | "cancelled" | "interrupted";
  /** The process id of the server that started it. Several servers may share a data folder. */
  readonly server: number;
  readonly error?: string;
  /** The last is the current one. */
  readonly revisions: Revision[];
}

const INTERRUPTED = "The server stopped before this job ended. Retry it.";

export async function writeRecord(folder: string, record: JobRecord): Promise<void> {
  const draft = join(folder, `${RECORD}.${process.pid}.tmp`);
  await writeFile(draft, JSON.stringify(record), { flush: true });
  await rename(draft, join(folder, RECORD));
}

/** A job as clients see it. `own` is there while this server has the job in its queue or under way. */
export function describeJob(id: string, record: JobRecord, own?: Pick<Job, "progress">): Job {
  const { name, created, documents, notes, revisions } = record;
  const status = statusOf(record, own);
  const { id: revision, ...topics } = revisions.at(-1) ?? {};
  return {
    ...{ id, name, created, status, documents, revision, ...topics, canUndo: revisions.length > 1, notes },
    progress: status === "running" ? own?.progress : undefined,
    error: status === "interrupted" ? INTERRUPTED : record.error,
  };
}

function statusOf({ state, server }: JobRecord, own?: Pick<Job, "progress">): Job["status"] {
  if (state !== "started") return state;
  if (own) return own.progress ? "running" : "queued";
  return server !== process.pid && isRunning(server) ? "running" : "interrupted";
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    if (["ESRCH", "EPERM"].includes(errorCode(error))) return false;
    throw error;
  }
}
