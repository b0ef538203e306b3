import { existsSync } from "node:fs";
import { LIMITS } from "../core/limits.ts";
import { message } from "../core/messages/message.ts";
import type { Change } from "./api/requests.ts";
import { type Job, notice } from "./api/responses.ts";
import { newId, outputPath } from "./folders.ts";
import { FORMAT, type JobRecord, JobStore, type Revision, Unreadable } from "./job-store.ts";
import { notesOf, noticeOf } from "./notices.ts";
import type { Llm } from "./options.ts";
import type { ProcessPool } from "./processes/pool.ts";
import { faultOf, Refusal, refusal } from "./refusal.ts";
import { Turns } from "./turns.ts";
import { making, type OutputName } from "./work/outputs.ts";
import { editing, fitting, migrating } from "./work/topics.ts";

/** A job that this server has in its queue, or with `progress` under way. */
type Active = Pick<Job, "progress">;

const INTERRUPTED = noticeOf(message("server.interrupted"));

/** Runs and edits the topic jobs of a data folder, which other servers may share. */
export class Jobs {
  private readonly store: JobStore;
  private readonly pools: Readonly<Record<"fitting" | "editing", ProcessPool>>;
  private readonly llm?: Llm;
  private readonly active = new Map<string, Active>();
  private readonly turns = new Turns();

  constructor(root: string, pools: Jobs["pools"], llm?: Llm) {
    this.store = new JobStore(root);
    this.pools = pools;
    this.llm = llm;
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
      const blank = { created: new Date(0).toISOString(), documents: 0, notes: [] };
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
      const record = started({ ...about, format: FORMAT, created });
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

  /** Stops a fit, or the edits and downloads that are under way. */
  async cancel(id: string): Promise<Job> {
    await this.checkNotElsewhere(id);
    await this.halt(id);
    return this.get(id);
  }

  async remove(id: string): Promise<void> {
    await this.checkNotElsewhere(id);
    await Promise.all([this.halt(id), this.inTurn(id, () => this.store.remove(id))]);
  }

  /** `expected` is the revision that the change was meant for. */
  async edit(id: string, change: Change, expected: string | undefined, unwanted: AbortSignal): Promise<Job> {
    // Refused at once, not after the fit.
    await this.finished(id, expected);
    return this.inTurn(id, async (halted) => {
      const signal = AbortSignal.any([halted, unwanted]);
      const { record, revision: from } = await this.migrated(id, expected, signal);
      if (change.type === "undo" && !from.canUndo) throw refusal(409, "topics.nothingToUndo");
      if (change.type === "redo" && !from.canRedo) throw refusal(409, "topics.nothingToRedo");
      const task = {
        folder: this.store.folderOf(id),
        from: from.id,
        revision: newId(),
        change,
        llm: this.llm,
      };
      const { revision, notes } = await this.editor.run(editing, task, { signal });
      await this.store.write(id, { ...record, revision });
      return { ...describe(id, { ...record, revision }, "done"), editNotes: notes };
    });
  }

  /** The path of something made from the job's current topics. */
  async output(id: string, name: OutputName, expected?: string): Promise<string> {
    const folder = this.store.folderOf(id);
    const { record, revision } = await this.finished(id, expected);
    const path = outputPath(folder, revision.id, name);
    if (!record.unmigrated && existsSync(path)) return path;
    return this.inTurn(id, async (signal) => {
      const { revision } = await this.migrated(id, expected, signal);
      return this.editor.run(making, { folder, revision: revision.id, name }, { signal });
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
      const task = { folder: this.store.folderOf(id), revision: newId(), notes: record.notes, llm: this.llm };
      const onProgress = (progress: Job["progress"]) => Object.assign(own, { progress });
      const { revision, notes } = await this.pools.fitting.run(fitting, task, { signal, onProgress });
      return { state: "done", revision, notes };
    } catch (error) {
      return signal.aborted
        ? { state: signal.reason.message }
        : { state: "failed", error: notice.parse(faultOf(error)) };
    }
  }

  /** Like `finished`, with a job of format 1 brought up to date first. It needs the job's turn. */
  private async migrated(id: string, expected: string | undefined, signal: AbortSignal) {
    const { record: stored, revision } = await this.finished(id, expected);
    const { unmigrated, ...record } = stored;
    if (unmigrated) {
      await this.editor.run(
        migrating,
        { folder: this.store.folderOf(id), revisions: unmigrated },
        { signal },
      );
      await this.store.write(id, record);
    }
    return { record, revision };
  }

  private inTurn<Result>(id: string, work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
    return this.turns.take(this.store.folderOf(id), work);
  }

  private halt(id: string, state: "cancelled" | "interrupted" = "cancelled"): Promise<void> {
    return this.turns.halt(this.store.folderOf(id), state);
  }

  private async finished(id: string, expected?: string): Promise<{ record: JobRecord; revision: Revision }> {
    const record = await this.store.read(id);
    const { revision } = record;
    if (!revision) throw refusal(409, "server.noTopics", { status: (await this.get(id)).status });
    if ((expected ?? revision.id) !== revision.id) throw refusal(409, "server.staleRevision").of("revision");
    return { record, revision };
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
  const { name, created, documents, notes } = record;
  const { id: revision, topics, labels, canUndo = false, canRedo = false } = record.revision ?? {};
  const errorDetail = status === "interrupted" ? INTERRUPTED : record.error;
  return {
    ...{ id, name, created, status, progress, error: errorDetail?.message, errorDetail, documents },
    ...{ revision, topics, labels, canUndo, canRedo, ...notesOf(notes) },
  };
}
