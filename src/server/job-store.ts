import { existsSync } from "node:fs";
import { readdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { errorCode } from "../io/messages.ts";
import { notice } from "./api/responses.ts";
import { isId, RECORD, readJson, removeFolder, revisionFolder } from "./folders.ts";
import { uncoded } from "./notices.ts";
import { Refusal, refusal } from "./refusal.ts";

/** Of a job's whole folder. test/fixtures/format-1/job pins it. */
export const FORMAT = 1;

const id = z.string().refine(isId);

const storedNotice = z.union([notice, z.string().transform(uncoded)]);

const jobRecord = z.object({
  format: z.literal(FORMAT),
  name: z.string().optional(),
  created: z.iso.datetime(),
  documents: z.int(),
  notes: z.array(storedNotice),
  /** Whether a started job still runs is not on disk, since a server that is killed writes nothing. */
  state: z.enum(["started", "done", "failed", "cancelled", "interrupted"]),
  /** The process id of the server that started it. */
  server: z.int().min(1),
  error: storedNotice.optional(),
  /** The last is the current one. */
  revisions: z.array(z.object({ id, topics: z.int(), labels: z.array(z.string()) })),
});

export type JobRecord = z.output<typeof jobRecord>;
export type Revision = JobRecord["revisions"][number];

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

  /** Also removes the revisions that the record does not name: those dropped, and those that were never finished. */
  async write(id: string, record: JobRecord): Promise<void> {
    const folder = this.folderOf(id);
    await writeRecord(folder, record);
    const kept = new Set(record.revisions.map((revision) => revision.id));
    for (const revision of (await readdir(revisionFolder(folder))).filter(isId))
      if (!kept.has(revision)) await removeFolder(revisionFolder(folder, revision));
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
