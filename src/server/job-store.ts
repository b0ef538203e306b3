import { existsSync } from "node:fs";
import { readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { errorCode } from "../io/messages.ts";
import { notice } from "./api/responses.ts";
import { isId, RECORD, readJson, removeFolder, revisionFolder } from "./folders.ts";
import { uncoded } from "./notices.ts";
import { Refusal, refusal } from "./refusal.ts";

/** Of a job's whole folder. */
export const FORMAT = 2;

const summary = z.object({ id: z.string().refine(isId), topics: z.int(), labels: z.array(z.string()) });
const revision = summary.extend({ canUndo: z.boolean(), canRedo: z.boolean() });

const format2 = z.object({
  format: z.literal(FORMAT),
  name: z.string().optional(),
  created: z.iso.datetime(),
  documents: z.int(),
  notes: z.array(notice),
  /** Whether a started job still runs is not on disk, since a server that is killed writes nothing. */
  state: z.enum(["started", "done", "failed", "cancelled", "interrupted"]),
  /** The process id of the server that started it. */
  server: z.int().min(1),
  error: notice.optional(),
  revision: revision.optional(),
});

export type JobRecord = z.output<typeof format2> & {
  /** The revisions of a job that is still in format 1, the current one last. */
  readonly unmigrated?: readonly string[];
};
export type Revision = z.output<typeof revision>;

const text = z.string().transform(uncoded);

const format1 = format2
  .extend({ format: z.literal(1), notes: z.array(text), error: text.optional(), revisions: z.array(summary) })
  .transform(({ revisions, ...record }): JobRecord => {
    const last = revisions.at(-1);
    return {
      ...record,
      format: FORMAT,
      revision: last && { ...last, canUndo: revisions.length > 1, canRedo: false },
      unmigrated: last && revisions.map(({ id }) => id),
    };
  });

const jobRecord = z.union([format2, format1]);

/** A job that can only be listed and deleted. */
export class Unreadable extends Refusal {
  constructor(format: unknown) {
    super(refusal(409, Number(format) > FORMAT ? "server.newerJob" : "server.damagedJob").fault);
  }
}

const missing = () => refusal(404, "server.noJob");

/** The jobs' folders and records. Whoever changes one must have that job's turn. */
export class JobStore {
  private readonly root: string;

  constructor(root: string) {
    this.root = root;
  }

  async ids(): Promise<string[]> {
    return (await readdir(this.root)).filter(isId);
  }

  folderOf(id: string): string {
    if (!isId(id)) throw missing();
    return join(this.root, id);
  }

  async read(id: string): Promise<JobRecord> {
    const folder = this.folderOf(id);
    const saved = await readJson(folder, RECORD).catch((error) => {
      if (!(error instanceof SyntaxError) && errorCode(error) !== "ENOENT") throw error;
      if (!existsSync(folder)) throw missing();
    });
    const { data } = jobRecord.safeParse(saved);
    if (!data) throw new Unreadable(Object(saved).format);
    return data;
  }

  /** Moves a draft in, once it has all that a job needs. */
  async add(id: string, draft: string, record: JobRecord): Promise<void> {
    await writeRecord(draft, record);
    await rename(draft, this.folderOf(id));
  }

  /** Also removes the revisions that the record does not name: earlier ones, and those that were never finished. */
  async write(id: string, record: JobRecord): Promise<void> {
    const folder = this.folderOf(id);
    await writeRecord(folder, record);
    for (const other of (await readdir(revisionFolder(folder))).filter(isId))
      if (other !== record.revision?.id) await removeFolder(revisionFolder(folder, other));
  }

  /** The record goes first, so that a job that is half deleted cannot pass for a whole one. */
  async remove(id: string): Promise<void> {
    await rm(join(this.folderOf(id), RECORD), { force: true });
    await removeFolder(this.folderOf(id));
  }
}

async function writeRecord(folder: string, record: JobRecord): Promise<void> {
  const draft = join(folder, `${RECORD}.${process.pid}.tmp`);
  await writeFile(draft, JSON.stringify(record), { flush: true });
  await rename(draft, join(folder, RECORD));
}
