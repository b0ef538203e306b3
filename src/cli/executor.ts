import { createHash } from "node:crypto";
import { lstat, readdir, rm, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { z } from "zod";
import { type Executor, onThreads } from "../compute/stream.ts";
import { notify, type RunOptions } from "../core/run.ts";
import { isStdin } from "../io/sources/bytes.ts";
import { isStdout } from "../io/writers/destination.ts";
import { statIfAny } from "../models/paths.ts";
import { cacheFolder } from "../models/vector-cache.ts";
import { Journal } from "../queue/journal.ts";

/** The flags of a command that works in batches. */
export const executorFlags = z.strictObject({
  queue: z
    .string()
    .optional()
    .meta({ title: "url", description: "have the workers of this Redis or Valkey server do the work" }),
  resume: z
    .boolean()
    .default(true)
    .describe("keep nothing on disk from which an interrupted run could go on"),
});

interface Job extends z.input<typeof executorFlags> {
  readonly name: string;
  readonly inputs: readonly string[];
  readonly out?: string;
  readonly options: RunOptions;
}

/** Finished batches in the cache folder that no run has come back for are removed after a week. */
const ABANDONED_MS = 7 * 24 * 3600 * 1000;
/** WENMAI_CACHE may name a folder that has a "resume" of the user's own. */
const JOB_FOLDER = /^[0-9a-f]{32}$/;

/** Does some work, output included, with the executor that the flags ask for. */
export async function withExecutor(job: Job, work: (executor: Executor) => Promise<void>): Promise<void> {
  const { options: run } = job;
  const folder = job.resume === false ? undefined : await journalFolder(job);
  const queue =
    job.queue === undefined
      ? undefined
      : await (await import("../queue/coordinator.ts")).Coordinator.open(job.queue, run);
  const executor = queue?.run.bind(queue) ?? onThreads;
  const journal = folder === undefined ? undefined : new Journal(folder, executor, run.onNote);
  try {
    const outer = journal?.run.bind(journal) ?? executor;
    await work(queue ? Object.assign(outer, { isRemote: true }) : outer);
    journal?.remove();
  } catch (error) {
    if (folder && journal?.hasResults) notify(run, "resume.kept", { folder });
    throw error;
  } finally {
    await queue?.close();
  }
}

/** Beside the output file, or else in the cache folder. A filter between two pipes, which may never end, has none. */
async function journalFolder({ name, inputs, out }: Job): Promise<string | undefined> {
  const parent = join(dirname(cacheFolder()), "resume");
  await removeAbandoned(parent);
  const isFile = !isStdout(out) && !out.startsWith("/dev/") && ((await statIfAny(out))?.isFile() ?? true);
  if (isFile) return join(dirname(out), `.${basename(out).slice(0, 60)}.wenmai-resume`);
  for (const input of inputs) if (await isPipe(input)) return undefined;
  const job = JSON.stringify([name, inputs.map((input) => resolve(input))]);
  return join(parent, createHash("sha256").update(job).digest("hex").slice(0, 32));
}

async function isPipe(input: string): Promise<boolean> {
  return isStdin(input) || Boolean((await stat(input).catch(() => undefined))?.isFIFO());
}

/** What cannot be removed, such as another user's folder in a shared cache, stays. */
async function removeAbandoned(parent: string): Promise<void> {
  const names = await readdir(parent).catch(() => []);
  const folders = names.filter((name) => JOB_FOLDER.test(name)).map((name) => join(parent, name));
  await Promise.allSettled(
    folders.map(async (folder) => {
      if ((await lstat(folder)).mtimeMs < Date.now() - ABANDONED_MS) await rm(folder, { recursive: true });
    }),
  );
}
