import { existsSync } from "node:fs";
import { readdir, rename } from "node:fs/promises";
import { join } from "node:path";
import type { Edit } from "./api/requests.ts";
import type { Job } from "./api/responses.ts";
import { isId, newId, RECORD, readJson, removeFolder, revisionFolder, VIEW } from "./folders.ts";
import type { Lane } from "./helpers/lane.ts";
import { describeJob, type JobRecord, writeRecord } from "./job-record.ts";
import { LIMITS } from "./limits.ts";
import { faultOf, Refusal } from "./refusal.ts";
import { making, type OutputName } from "./work/outputs.ts";
import { editing, fitting } from "./work/topics.ts";

/** The changes that are under way on one job, which take turns. */
interface Turns {
  last: Promise<unknown>;
  readonly controller: AbortController;
}

const missing = () => new Refusal(404, "There is no such job.");

/** The topic jobs in a data folder. */
export class Jobs {
  private readonly root: string;
  private readonly lanes: Readonly<Record<"fitting" | "editing", Lane>>;
  private readonly active = new Map<string, Pick<Job, "progress">>();
  private readonly turns = new Map<string, Turns>();

  constructor(root: string, lanes: Jobs["lanes"]) {
    this.root = root;
    this.lanes = lanes;
  }

  async list(): Promise<Job[]> {
    // One may be deleted meanwhile.
    const jobs = await Promise.all((await this.ids()).map((id) => this.get(id).catch(() => [])));
    return jobs.flat().sort((a, b) => b.created.localeCompare(a.created));
  }

  async get(id: string): Promise<Job> {
    // Taken first: a job that ends while its record is being read must not look abandoned.
    const own = this.active.get(id);
    const record = await this.read(id);
    return describeJob(id, record, own ?? this.active.get(id));
  }

  /** Refuses if there is no room for another job, so that a request need not be read in vain. */
  async checkRoom(): Promise<void> {
    if ((await this.ids()).length >= LIMITS.keptJobs)
      throw new Refusal(429, `The limit is ${LIMITS.keptJobs} jobs. Delete some.`);
    this.checkQueue();
  }

  /** Makes a job of a draft that has been prepared. */
  async add(draft: string, about: Pick<JobRecord, "name" | "documents" | "notes">): Promise<Job> {
    await this.checkRoom();
    const [id, created] = [newId(), new Date().toISOString()];
    const record = {
      format: 1,
      ...about,
      created,
      state: "started",
      server: process.pid,
      revisions: [],
    } satisfies JobRecord;
    return this.enqueue(id, record, async () => {
      await writeRecord(draft, record);
      await rename(draft, this.folderOf(id));
    });
  }

  async retry(id: string): Promise<Job> {
    const before = await this.read(id);
    const { status } = describeJob(id, before, this.active.get(id));
    if (["queued", "running", "done"].includes(status) || this.active.has(id))
      throw new Refusal(409, `The job is ${status}, and needs no retry.`);
    const record = { ...before, state: "started", server: process.pid, error: undefined } as const;
    return this.enqueue(id, record, () => writeRecord(this.folderOf(id), record));
  }

  async cancel(id: string): Promise<Job> {
    if (this.active.has(id)) await this.halt(id);
    else if ((await this.get(id)).status === "running")
      throw new Refusal(409, "Another server is running this job.");
    return this.get(id);
  }

  async remove(id: string): Promise<void> {
    await this.read(id);
    await this.halt(id);
    await this.inTurn(id, () => removeFolder(this.folderOf(id)));
  }

  edit(id: string, change: Edit, unwanted: AbortSignal): Promise<Job> {
    return this.revise(id, change.revision, async ({ revisions }, from, halted) => {
      const task = { folder: this.folderOf(id), revision: newId(), from, change };
      const signal = AbortSignal.any([halted, unwanted]);
      try {
        return [...revisions.slice(-LIMITS.undoSteps), await this.editor.run(editing, task, { signal })];
      } catch (error) {
        await removeFolder(revisionFolder(task.folder, task.revision));
        throw error;
      }
    });
  }

  undo(id: string, expected?: string): Promise<Job> {
    return this.revise(id, expected, async ({ revisions }) => {
      if (revisions.length < 2) throw new Refusal(409, "There is no edit to undo.");
      return revisions.slice(0, -1);
    });
  }

  /** The path of something made from the job's current topics. */
  async output(id: string, name: OutputName | typeof VIEW): Promise<string> {
    const folder = this.folderOf(id);
    const { revision } = await this.finished(id);
    const path = join(revisionFolder(folder, revision), name);
    if (name === VIEW || existsSync(path)) return path;
    return this.inTurn(id, async (signal) => {
      const { revision: now } = await this.finished(id);
      await this.editor.run(making, { folder, revision: now, name }, { signal });
      return join(revisionFolder(folder, now), name);
    });
  }

  /** Stops the fits, which will say that they were interrupted. */
  async interrupt(): Promise<void> {
    await Promise.all([...this.active.keys()].map((id) => this.halt(id, "interrupted")));
  }

  /** The helper that fitted a job still holds it, so the other serves only while that one is taken. */
  private get editor(): Lane {
    return this.active.size === 0 ? this.lanes.fitting : this.lanes.editing;
  }

  private checkQueue(): void {
    if (this.active.size >= LIMITS.activeJobs)
      throw new Refusal(
        429,
        `${LIMITS.activeJobs} jobs are waiting or running, which is the limit. Try again later.`,
      );
  }

  private async enqueue(id: string, record: JobRecord, store: () => Promise<void>): Promise<Job> {
    this.checkQueue();
    const own: Pick<Job, "progress"> = {};
    this.active.set(id, own);
    const stored = store();
    this.inTurn(id, async (signal) => {
      try {
        await stored;
        await writeRecord(this.folderOf(id), { ...record, ...(await this.fit(id, record, own, signal)) });
      } finally {
        this.active.delete(id);
      }
    }).catch(console.error);
    await stored;
    return describeJob(id, record, own);
  }

  private async fit(
    id: string,
    record: JobRecord,
    own: Pick<Job, "progress">,
    signal: AbortSignal,
  ): Promise<Partial<JobRecord>> {
    try {
      const task = { folder: this.folderOf(id), revision: newId() };
      const onProgress = (progress: Job["progress"]) => Object.assign(own, { progress });
      const { revision, notes } = await this.lanes.fitting.run(fitting, task, { signal, onProgress });
      return { state: "done", revisions: [revision], notes: [...new Set([...record.notes, ...notes])] };
    } catch (error) {
      return signal.aborted
        ? { state: signal.reason.message }
        : { state: "failed", error: faultOf(error).message };
    }
  }

  private async revise(
    id: string,
    expected: string | undefined,
    change: (record: JobRecord, current: string, signal: AbortSignal) => Promise<JobRecord["revisions"]>,
  ): Promise<Job> {
    // Refused at once, not after the fit.
    await this.finished(id);
    return this.inTurn(id, async (signal) => {
      const folder = this.folderOf(id);
      const { record, revision } = await this.finished(id);
      if ((expected ?? revision) !== revision)
        throw new Refusal(409, "The topics have changed since that revision. Load them again.", "revision");
      const revised = { ...record, revisions: await change(record, revision, signal) };
      await writeRecord(folder, revised);
      for (const old of record.revisions)
        if (!revised.revisions.includes(old)) await removeFolder(revisionFolder(folder, old.id));
      return describeJob(id, revised);
    });
  }

  private inTurn<Result>(id: string, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    const turns = this.turns.get(id) ?? { last: Promise.resolve(), controller: new AbortController() };
    const result = turns.last.then(() => work(turns.controller.signal));
    const last: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.turns.get(id)?.last === last && this.turns.delete(id));
    turns.last = last;
    this.turns.set(id, turns);
    return result;
  }

  /** Stops all work on a job, and waits until none can write to its folder. */
  private async halt(id: string, state: "cancelled" | "interrupted" = "cancelled"): Promise<void> {
    const turns = this.turns.get(id);
    turns?.controller.abort(new DOMException(state, "AbortError"));
    await turns?.last;
  }

  private async finished(id: string): Promise<{ record: JobRecord; revision: string }> {
    const record = await this.read(id);
    const revision = record.revisions.at(-1)?.id;
    if (revision) return { record, revision };
    throw new Refusal(409, `The job has no topics: its status is "${(await this.get(id)).status}".`);
  }

  private async read(id: string): Promise<JobRecord> {
    const folder = this.folderOf(id);
    try {
      return await readJson(folder, RECORD);
    } catch {
      if (!existsSync(folder)) throw missing();
      // Still listed, so that it can be deleted.
      const [created, error] = [
        new Date(0).toISOString(),
        "The job's record cannot be read. Delete the job.",
      ];
      return {
        format: 1,
        created,
        documents: 0,
        notes: [],
        state: "failed",
        server: 0,
        error,
        revisions: [],
      };
    }
  }

  private async ids(): Promise<string[]> {
    return (await readdir(this.root)).filter(isId);
  }

  private folderOf(id: string): string {
    if (!isId(id)) throw missing();
    return join(this.root, id);
  }
}
