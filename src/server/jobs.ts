import { existsSync } from "node:fs";
import { LIMITS } from "../core/limits.ts";
import { message } from "../core/messages/message.ts";
import type { Edit } from "./api/requests.ts";
import { type Job, notice } from "./api/responses.ts";
import { newId, outputPath } from "./folders.ts";
import { FORMAT, type JobRecord, JobStore, type Revision, Unreadable } from "./job-store.ts";
import { notesOf, noticeOf, uncoded } from "./notices.ts";
import type { ProcessPool } from "./processes/pool.ts";
import { faultOf, Refusal, refusal } from "./refusal.ts";
import { Turns } from "./turns.ts";
import { making, type OutputName } from "./work/outputs.ts";
import { editing, fitting } from "./work/topics.ts";

/** A job that this server has in its queue, or with `progress` under way. */
type Active = Pick<Job, "progress">;

const INTERRUPTED = noticeOf(message("server.interrupted"));

/** Runs and edits the topic jobs of a data folder, which other servers may share. */
export class Jobs {
  private readonly store: JobStore;
  private readonly pools: Readonly<Record<"fitting" | "editing", ProcessPool>>;
  private readonly active = new Map<string, Active>();
  private readonly turns = new Turns();

  constructor(root: string, pools: Jobs["pools"]) {
    this.store = new JobStore(root);
    this.pools = pools;
  }

  async list(): Promise<Job[]> {
    // One may be deleted meanwhile.
    const unlessGone = (error: unknown) => (error instanceof Refusal ? [] : Promise.reject(error));
    const jobs = await Promise.all((await this.store.ids()).map((id) => this.get(id).catch(unlessGone)));
    return jobs.flat().sort((a, b) => b.created.localeCompare(a.created));
  }

  async get(id: string): Promise<Job> {
    try {
      const record = await this.store.read(id);
      const own = this.active.get(id);
      if (own) return describe(id, record, own.progress ? "running" : "queued", own);
      if (record.state !== "started") return describe(id, record, record.state);
      if (await this.turns.isHeldBy(this.store.folderOf(id), record.server))
        return describe(id, record, "running");
      // A job that has just ended, or been retried, must not look abandoned.
      const now = await this.store.read(id);
      const isSame = now.state === "started" && now.server === record.server && !this.active.has(id);
      return isSame ? describe(id, record, "interrupted") : await this.get(id);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const blank = { created: new Date(0).toISOString(), documents: 0, notes: [], revisions: [] };
      return describe(id, { ...blank, error: notice.parse(error.fault) }, "failed");
    }
  }

  /** Refuses a job that is missing or unreadable. */
  async folderOf(id: string): Promise<string> {
    await this.store.read(id);
    return this.store.folderOf(id);
  }

  /** Refuses if there is no room for another job, so that a request need not be read in vain. */
  async checkRoom(): Promise<void> {
    if ((await this.store.ids()).length >= LIMITS.keptJobs)
      throw refusal(429, "server.tooManyJobs", { most: LIMITS.keptJobs });
    this.checkQueue();
  }

  /** Makes a job of a draft that has been prepared. */
  async add(draft: string, about: Pick<JobRecord, "name" | "documents" | "notes">): Promise<Job> {
    await this.checkRoom();
    const [id, created] = [newId(), new Date().toISOString()];
    return this.enqueue(id, async () => {
      const record = started({ ...about, format: FORMAT, created, revisions: [] });
      await this.store.add(id, draft, record);
      return record;
    });
  }

  async retry(id: string): Promise<Job> {
    const needless = (status: string) => refusal(409, "server.needsNoRetry", { status });
    const { status } = await this.get(id);
    if (["queued", "running", "done"].includes(status)) throw needless(status);
    // Another retry may have got ahead, here or on another server.
    if (this.active.has(id)) throw needless("queued");
    return this.enqueue(id, async () => {
      const before = await this.store.read(id);
      if (before.state === "done") throw needless("done");
      const record = started(before);
      await this.store.write(id, record);
      return record;
    });
  }

  async cancel(id: string): Promise<Job> {
    if (this.active.has(id)) await this.halt(id);
    else await this.checkNotElsewhere(id);
    return this.get(id);
  }

  async remove(id: string): Promise<void> {
    await this.checkNotElsewhere(id);
    await Promise.all([this.halt(id), this.inTurn(id, () => this.store.remove(id))]);
  }

  edit(id: string, change: Edit, unwanted: AbortSignal): Promise<Job> {
    return this.revise(id, change.revision, async (revisions, from, halted) => {
      const task = { folder: this.store.folderOf(id), revision: newId(), from, change };
      const signal = AbortSignal.any([halted, unwanted]);
      return [...revisions.slice(-LIMITS.undoSteps), await this.editor.run(editing, task, { signal })];
    });
  }

  undo(id: string, expected?: string): Promise<Job> {
    return this.revise(id, expected, async (revisions) => {
      if (revisions.length < 2) throw refusal(409, "server.nothingToUndo");
      return revisions.slice(0, -1);
    });
  }

  /** The path of something made from the job's current topics. */
  async output(id: string, name: OutputName): Promise<string> {
    const folder = this.store.folderOf(id);
    const path = outputPath(folder, (await this.finished(id)).revision, name);
    if (existsSync(path)) return path;
    return this.inTurn(id, async (signal) => {
      const { revision } = await this.finished(id);
      return this.editor.run(making, { folder, revision, name }, { signal });
    });
  }

  /** Stops the fits, which will say that they were interrupted. */
  async interrupt(): Promise<void> {
    await Promise.all([...this.active.keys()].map((id) => this.halt(id, "interrupted")));
  }

  /** The worker that fitted a job still holds it, so the other serves only while that one is taken. */
  private get editor(): ProcessPool {
    return this.active.size === 0 ? this.pools.fitting : this.pools.editing;
  }

  private checkQueue(): void {
    if (this.active.size >= LIMITS.activeJobs)
      throw refusal(429, "server.queueFull", { most: LIMITS.activeJobs });
  }

  private async checkNotElsewhere(id: string): Promise<void> {
    const isOwn = this.active.has(id);
    if ((await this.get(id)).status === "running" && !isOwn && !this.active.has(id))
      throw refusal(409, "server.runsElsewhere");
  }

  /** Answers once `begin` has stored the record. The turn lasts until the fit has ended. */
  private enqueue(id: string, begin: () => Promise<JobRecord>): Promise<Job> {
    this.checkQueue();
    const own: Active = {};
    this.active.set(id, own);
    return new Promise((resolve, reject) => {
      let onError = reject;
      this.inTurn(id, async (signal) => {
        const record = await begin();
        resolve(describe(id, record, "queued"));
        onError = console.error;
        await this.store.write(id, { ...record, ...(await this.fit(id, record, own, signal)) });
      })
        .catch((error) => onError(error))
        .finally(() => this.active.delete(id));
    });
  }

  private async fit(
    id: string,
    record: JobRecord,
    own: Active,
    signal: AbortSignal,
  ): Promise<Partial<JobRecord>> {
    try {
      const task = { folder: this.store.folderOf(id), revision: newId() };
      const onProgress = (progress: Job["progress"]) => Object.assign(own, { progress });
      const { revision, notes } = await this.pools.fitting.run(fitting, task, { signal, onProgress });
      const fresh = notes
        .filter((note) => record.notes.every((known) => known.message !== note))
        .map(uncoded);
      return { state: "done", revisions: [revision], notes: [...record.notes, ...fresh] };
    } catch (error) {
      return signal.aborted
        ? { state: signal.reason.message }
        : { state: "failed", error: notice.parse(faultOf(error)) };
    }
  }

  private async revise(
    id: string,
    expected: string | undefined,
    change: (revisions: Revision[], current: string, signal: AbortSignal) => Promise<Revision[]>,
  ): Promise<Job> {
    // Refused at once, not after the fit.
    await this.finished(id);
    return this.inTurn(id, async (signal) => {
      const { record, revision } = await this.finished(id);
      if ((expected ?? revision) !== revision) throw refusal(409, "server.staleRevision").of("revision");
      const revised = { ...record, revisions: await change(record.revisions, revision, signal) };
      await this.store.write(id, revised);
      return describe(id, revised, "done");
    });
  }

  private inTurn<Result>(id: string, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    return this.turns.take(this.store.folderOf(id), work);
  }

  private halt(id: string, state: "cancelled" | "interrupted" = "cancelled"): Promise<void> {
    return this.turns.halt(this.store.folderOf(id), state);
  }

  private async finished(id: string): Promise<{ record: JobRecord; revision: string }> {
    const record = await this.store.read(id);
    const revision = record.revisions.at(-1)?.id;
    if (revision) return { record, revision };
    throw refusal(409, "server.noTopics", { status: (await this.get(id)).status });
  }
}

const started = (record: Omit<JobRecord, "state" | "server">): JobRecord => ({
  ...record,
  state: "started",
  server: process.pid,
  error: undefined,
});

/** A job as clients see it. */
function describe(
  id: string,
  record: Omit<JobRecord, "format" | "state" | "server">,
  status: Job["status"],
  { progress }: Active = {},
): Job {
  const { name, created, documents, notes, revisions } = record;
  const { id: revision, topics, labels } = revisions.at(-1) ?? {};
  const errorDetail = status === "interrupted" ? INTERRUPTED : record.error;
  return {
    ...{ id, name, created, status, progress, error: errorDetail?.message, errorDetail, documents },
    ...{ revision, topics, labels, canUndo: revisions.length > 1, ...notesOf(notes) },
  };
}
