import type { Progress } from "../../core/run.ts";
import { Refusal, refusal } from "../refusal.ts";
import type { Handler } from "./protocol.ts";
import { WorkerProcess } from "./worker-process.ts";

/** Small tasks that wait for the same function go to a worker together, up to this many bytes. */
export const BATCH_BYTES = 32_000;

export interface TaskOptions {
  /** Withdraws the task, or stops the worker that has begun it. */
  readonly signal?: AbortSignal;
  /** The size of a task that may share a worker with others. It cannot also have a signal. */
  readonly bytes?: number;
  readonly onProgress?: (progress: Progress) => void;
}

interface Entry extends TaskOptions {
  readonly module: string;
  readonly name: string;
  readonly task: unknown;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** A queue of tasks with workers of its own, which start when they are needed and end when they have long been idle. */
export class ProcessPool {
  private readonly size: number;
  private readonly idleSeconds: number;
  private readonly keepsOne: boolean;
  private readonly waiting: Entry[] = [];
  private readonly busy = new Set<WorkerProcess>();
  private readonly idle: { worker: WorkerProcess; timer: NodeJS.Timeout }[] = [];
  private isClosed = false;
  private isWarmingUp = false;

  constructor({ size = 1, idleSeconds = 300, keepsOne = false } = {}) {
    this.keepsOne = keepsOne;
    this.size = size;
    this.idleSeconds = idleSeconds;
  }

  async run<Task, Result>(
    { module, run }: Handler<Task, Result>,
    task: Task,
    how: TaskOptions = {},
  ): Promise<Result> {
    const { signal } = how;
    signal?.throwIfAborted();
    let withdraw = () => {};
    try {
      return await new Promise<Result>((resolve, reject) => {
        const entry: Entry = { ...how, module, name: run.name, task, resolve, reject };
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
      [...this.busy, ...this.idle.map(({ worker }) => worker)].map((worker) => worker.stop()),
    );
  }

  private dispatch(): void {
    if (this.isClosed) for (const { reject } of this.waiting.splice(0)) reject(shuttingDown());
    while (this.waiting.length > 0 && this.busy.size < this.size) {
      const worker = this.idleWorker();
      const [first] = this.waiting;
      if (!worker && this.busy.size > 0 && first.bytes !== undefined) {
        this.warmUp(first);
        return;
      }
      this.execute(worker ?? new WorkerProcess(), this.nextBatch());
    }
  }

  /** The one that worked last, so that any others can idle out. */
  private idleWorker(): WorkerProcess | undefined {
    for (let next = this.idle.pop(); next; next = this.idle.pop()) {
      clearTimeout(next.timer);
      if (next.worker.isAlive) return next.worker;
    }
    return undefined;
  }

  /** A new worker loads its dictionaries or model on a copy of a small task, which the first one free then does. */
  private async warmUp(entry: Entry): Promise<void> {
    if (this.isWarmingUp) return;
    this.isWarmingUp = true;
    await this.execute(new WorkerProcess(), [{ ...entry, resolve() {}, reject() {} }]);
    this.isWarmingUp = false;
  }

  private rest(worker: WorkerProcess): void {
    const isLast = () =>
      this.busy.size === 0 && this.idle.every((other) => other.worker === worker || !other.worker.isAlive);
    const timer = setTimeout(() => (this.keepsOne && isLast()) || worker.stop(), 1000 * this.idleSeconds);
    this.idle.push({ worker, timer: timer.unref() });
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

  private async execute(worker: WorkerProcess, batch: readonly Entry[]): Promise<void> {
    const [{ module, name, signal, onProgress }] = batch;
    const stop = () => worker.stop();
    this.busy.add(worker);
    signal?.addEventListener("abort", stop);
    try {
      const outcomes = await worker.run({ module, name, tasks: batch.map(({ task }) => task) }, onProgress);
      for (const [at, outcome] of outcomes.entries()) {
        if ("result" in outcome) batch[at].resolve(outcome.result);
        else batch[at].reject(new Refusal(outcome.fault));
      }
      this.rest(worker);
    } catch (error) {
      await worker.stop();
      for (const { reject } of batch) reject(this.isClosed ? shuttingDown() : (signal?.reason ?? error));
    }
    signal?.removeEventListener("abort", stop);
    this.busy.delete(worker);
    this.dispatch();
  }
}

const shuttingDown = () => refusal(503, "server.shuttingDown");
