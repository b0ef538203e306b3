import type { Progress } from "../../core/run.ts";
import { Refusal, refusal } from "../refusal.ts";
import { Helper } from "./helper.ts";
import type { Errand } from "./messages.ts";

/** Small tasks that wait for the same function go to a helper together, up to this many bytes. */
export const BATCH_BYTES = 32_000;

export interface Handling {
  /** Withdraws the task, or stops the helper that has begun it. */
  readonly signal?: AbortSignal;
  /** The size of a task that may share a helper with others. It cannot also have a signal. */
  readonly bytes?: number;
  readonly onProgress?: (progress: Progress) => void;
  /** Only what the server's own command line names is ever downloaded. */
  readonly mayDownload?: boolean;
}

interface Entry extends Handling {
  readonly module: string;
  readonly name: string;
  readonly task: unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** A queue of tasks with helpers of its own, which start when they are needed and end when they have long been idle. */
export class Lane {
  private readonly size: number;
  private readonly idleSeconds: number;
  private readonly keepsOne: boolean;
  private readonly waiting: Entry[] = [];
  private readonly busy = new Set<Helper>();
  private readonly idle: { helper: Helper; timer: NodeJS.Timeout }[] = [];
  private isClosed = false;
  private isRehearsing = false;

  constructor({ size = 1, idleSeconds = 300, keepsOne = false } = {}) {
    this.keepsOne = keepsOne;
    this.size = size;
    this.idleSeconds = idleSeconds;
  }

  async run<Task, Result>(
    { module, run }: Errand<Task, Result>,
    task: Task,
    handling: Handling = {},
  ): Promise<Result> {
    const { signal } = handling;
    signal?.throwIfAborted();
    let withdraw = () => {};
    try {
      return await new Promise<Result>((resolve, reject) => {
        const entry: Entry = { ...handling, module, name: run.name, task, resolve, reject };
        withdraw = () => {
          const place = this.waiting.indexOf(entry);
          if (place >= 0) this.waiting.splice(place, 1)[0].reject(signal?.reason);
        };
        signal?.addEventListener("abort", withdraw);
        this.waiting.push(entry);
        this.dispatch();
      });
    } finally {
      signal?.removeEventListener("abort", withdraw);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.dispatch();
    await Promise.all(
      [...this.busy, ...this.idle.map(({ helper }) => helper)].map((helper) => helper.stop()),
    );
  }

  private dispatch(): void {
    if (this.isClosed) for (const { reject } of this.waiting.splice(0)) reject(shuttingDown());
    while (this.waiting.length > 0 && this.busy.size < this.size) {
      const helper = this.idleHelper();
      const [first] = this.waiting;
      if (!helper && this.busy.size > 0 && first.bytes !== undefined) {
        this.rehearse(first);
        return;
      }
      this.attend(helper ?? new Helper(), this.nextBatch());
    }
  }

  /** The one that worked last, so that any others can idle out. */
  private idleHelper(): Helper | undefined {
    for (let next = this.idle.pop(); next; next = this.idle.pop()) {
      clearTimeout(next.timer);
      if (next.helper.isAlive) return next.helper;
    }
    return undefined;
  }

  /** A new helper loads its dictionaries or model on a copy of a small task, which the first one free then does. */
  private async rehearse(entry: Entry): Promise<void> {
    if (this.isRehearsing) return;
    this.isRehearsing = true;
    await this.attend(new Helper(), [{ ...entry, resolve() {}, reject() {} }]);
    this.isRehearsing = false;
  }

  private rest(helper: Helper): void {
    const isLast = () =>
      this.busy.size === 0 && this.idle.every((other) => other.helper === helper || !other.helper.isAlive);
    const timer = setTimeout(() => (this.keepsOne && isLast()) || helper.stop(), 1000 * this.idleSeconds);
    this.idle.push({ helper, timer: timer.unref() });
  }

  private nextBatch(): Entry[] {
    const [first] = this.waiting;
    let room = BATCH_BYTES;
    const end = this.waiting.findIndex(({ name, bytes = Infinity }) => {
      room -= bytes;
      return room < 0 || name !== first.name;
    });
    return this.waiting.splice(0, end < 0 ? Infinity : Math.max(1, end));
  }

  private async attend(helper: Helper, batch: readonly Entry[]): Promise<void> {
    const [{ module, name, signal, onProgress, mayDownload }] = batch;
    const stop = () => helper.stop();
    this.busy.add(helper);
    signal?.addEventListener("abort", stop);
    try {
      const outcomes = await helper.run(
        { module, name, tasks: batch.map(({ task }) => task), mayDownload },
        onProgress,
      );
      for (const [at, outcome] of outcomes.entries()) {
        if ("result" in outcome) batch[at].resolve(outcome.result);
        else batch[at].reject(new Refusal(outcome.fault));
      }
      this.rest(helper);
    } catch (error) {
      await helper.stop();
      for (const { reject } of batch) reject(this.isClosed ? shuttingDown() : (signal?.reason ?? error));
    }
    signal?.removeEventListener("abort", stop);
    this.busy.delete(helper);
    this.dispatch();
  }
}

const shuttingDown = () => refusal(503, "server.shuttingDown");
