import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { serialize } from "node:v8";
import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import type { Kernel } from "../compute/kernel.ts";
import { InOrder, type Work } from "../compute/stream.ts";
import { sum } from "../core/arrays.ts";
import { InputError } from "../core/errors.ts";
import { notify, type RunOptions, runOf } from "../core/run.ts";
import { VERSION } from "../core/version.ts";
import { addressOf, causeOf, connect, watchOutages } from "./connection.ts";
import { failureFrom } from "./failure.ts";
import { type Parcel, parcelOf } from "./models.ts";
import {
  HEARTBEAT,
  inputsKey,
  KEEP_SECONDS,
  QUEUE,
  QUIET,
  resultsKey,
  type Ticket,
  unpackResult,
} from "./protocol.ts";
import { resultFrom } from "./results.ts";
import { put, upload } from "./transfer.ts";

const ATTEMPTS = 3;
/** A restart of the server loses a batch once or twice. One that evicts keys would lose it for ever. */
const MOST_LOSSES = 3;
const AUDIT_MS = 500;
const LONGEST_OUTAGE_MS = 120_000;
const IDLE_NOTE_MS = 3000;
const GOODBYE_MS = 1000;
/** Batches in flight: enough for every busy thread to find its next one waiting, within bounds on memory. */
const WINDOW = { least: 12, perBusyThread: 3, most: 1024, bytes: 100_000_000 };

interface Pending {
  readonly ticket: Ticket;
  readonly task: Buffer;
  readonly model?: Parcel;
  readonly ids: Work<unknown>["ids"];
  isSent: boolean;
  timesLost: number;
  resolve(result: Buffer): void;
  reject(error: unknown): void;
}

const jobIdOf = ({ run, batch }: Ticket) => `${run}-${batch}`;

/**
 * Hands batches to the workers of a queue. It keeps each task until the result is back, and sends again whatever the
 * server has lost. A batch may so be done twice, but only its first result is taken.
 */
export class Coordinator {
  private readonly id = randomUUID();
  private readonly pending = new Map<number, Pending>();
  private readonly uploads = new Map<Parcel, Promise<void>>();
  private readonly stopped = new AbortController();
  private readonly address: string;
  private readonly redis: Redis;
  /** Waiting for a result blocks a connection. */
  private readonly listener: Redis;
  private readonly queue: Queue<Ticket>;
  readonly onNote: RunOptions["onNote"];
  private batches = 0;
  private window = WINDOW.least;
  private lastSignOfWork = performance.now();
  private outage: NodeJS.Timeout | undefined;

  static async open(url: string, run: RunOptions): Promise<Coordinator> {
    return new Coordinator(addressOf(url), await connect(url), run);
  }

  private constructor(address: string, redis: Redis, { signal, onNote }: RunOptions) {
    this.address = address;
    this.redis = redis;
    this.onNote = onNote;
    // An outage is reported once, below, and any other fault by the command that meets it.
    this.listener = redis.duplicate().on("error", () => {});
    this.queue = new Queue<Ticket>(QUEUE, { connection: redis, ...QUIET }).on("error", () => {});
    watchOutages(
      redis,
      () => {
        notify({ onNote }, "queue.lost", { address, minutes: LONGEST_OUTAGE_MS / 60_000 });
        const giveUp = () => this.stop(new InputError("queue.gone", { address }));
        this.outage = setTimeout(giveUp, LONGEST_OUTAGE_MS).unref();
      },
      () => clearTimeout(this.outage),
    );
    signal?.addEventListener("abort", () => this.stop(signal.reason));
    this.listen().catch((error) => this.fail(error));
  }

  /** An `Executor`. */
  async *run<Task, Result, W extends Work<Task>>(
    kernel: Kernel<Task, Result>,
    stream: AsyncIterable<W>,
    run: RunOptions = {},
  ): AsyncGenerator<[W, Result]> {
    const running = new InOrder<W, Buffer>();
    const sizes: number[] = [];
    // Results wait as bytes, since waiting objects would keep the collector busy.
    async function* finishUntil(left: number): AsyncGenerator<[W, Result]> {
      for await (const [work, bytes] of running.finishUntil(left)) {
        sizes.shift();
        yield [work, resultFrom(bytes)];
      }
    }
    for await (const work of stream) {
      const { model, ...rest } = work.task as { model?: object };
      const task = serialize(rest);
      sizes.push(task.length);
      const runHere = async () =>
        serialize(await kernel.run(work.task, { ...runOf(run), onProgress: undefined }));
      const isLocal = model && (await parcelOf(model)).usesServer;
      running.add(
        work,
        isLocal ? Promise.resolve(await runHere()) : this.submit(kernel.run.name, task, model, work.ids),
      );
      yield* finishUntil(this.window);
      // A batch is as long as its last document makes it.
      while (sum(sizes) > WINDOW.bytes) yield* finishUntil(sizes.length - 1);
    }
    yield* finishUntil(0);
  }

  /** Takes this run's texts, models and jobs off the server. Should it be down, they expire. */
  async close(): Promise<void> {
    const unfinished = [...this.pending.values()];
    this.stop(new Error("The queue has been closed."));
    this.listener.disconnect();
    const removals = [
      this.redis.unlink(inputsKey(this.id), resultsKey(this.id)),
      ...unfinished.map(({ ticket }) => this.queue.remove(jobIdOf(ticket))),
    ];
    await Promise.race([Promise.allSettled(removals), delay(GOODBYE_MS, undefined, { ref: false })]);
    this.redis.disconnect();
  }

  private async submit(
    kernel: string,
    task: Buffer,
    loaded: object | undefined,
    ids: Pending["ids"],
  ): Promise<Buffer> {
    const batch = this.batches++;
    const model = loaded && (await parcelOf(loaded));
    this.stopped.signal.throwIfAborted();
    const ticket = { version: VERSION, run: this.id, batch, kernel, model: model?.digest };
    return new Promise((resolve, reject) => {
      const pending = { ticket, task, model, ids, isSent: false, timesLost: 0, resolve, reject };
      this.pending.set(batch, pending);
      this.send(pending);
    });
  }

  private async send(pending: Pending): Promise<void> {
    const { ticket, task, model } = pending;
    const key = inputsKey(this.id);
    pending.isSent = false;
    try {
      if (model && !this.uploads.has(model)) this.uploads.set(model, upload(this.redis, key, model));
      if (model) await this.uploads.get(model);
      if (this.stopped.signal.aborted) return;
      await put(this.redis, key, ticket.batch, task);
      await this.queue.add(ticket.kernel, ticket, {
        jobId: jobIdOf(ticket),
        attempts: ATTEMPTS,
        backoff: { type: "exponential", delay: 250 },
        removeOnComplete: true,
        removeOnFail: { age: KEEP_SECONDS },
      });
      pending.isSent = true;
    } catch (error) {
      this.fail(error);
    }
  }

  private async listen(): Promise<void> {
    for (let auditAt = performance.now() + AUDIT_MS; !this.stopped.signal.aborted; ) {
      const found = await this.listener.blpopBuffer(resultsKey(this.id), AUDIT_MS / 1000);
      if (found) await this.receive(found[1]);
      if (performance.now() < auditAt) continue;
      await this.audit();
      auditAt = performance.now() + AUDIT_MS;
    }
  }

  private async receive(packed: Buffer): Promise<void> {
    const { batch, result } = unpackResult(packed);
    this.pending.get(batch)?.resolve(result);
    this.pending.delete(batch);
    this.lastSignOfWork = performance.now();
    await this.redis.hdel(inputsKey(this.id), String(batch));
  }

  /** Finds the batches that have failed for good or been lost, and fits the window to the workers. */
  private async audit(): Promise<void> {
    const sent = [...this.pending.values()].filter(({ isSent }) => isSent);
    const [states, busy, hasWorker] = await Promise.all([
      Promise.all(sent.map(({ ticket }) => this.queue.getJobState(jobIdOf(ticket)))),
      this.queue.getActiveCount(),
      this.redis.exists(HEARTBEAT.key),
      this.redis.expire(inputsKey(this.id), KEEP_SECONDS),
    ]);
    // A finished job is unknown too, but its result is on the list by then.
    for (let left = await this.redis.llen(resultsKey(this.id)); left > 0; left--) {
      const packed = await this.redis.lpopBuffer(resultsKey(this.id));
      if (packed) await this.receive(packed);
    }
    const inState = (state: string) =>
      sent.filter(({ ticket }, at) => states[at] === state && this.pending.has(ticket.batch));
    for (const pending of inState("failed")) pending.reject(await this.failureOf(pending));
    const lost = inState("unknown");
    if (lost.some((pending) => ++pending.timesLost > MOST_LOSSES))
      return this.stop(new InputError("queue.evicting", { address: this.address }));
    if (lost.length > 0) this.uploads.clear();
    for (const pending of lost) this.send(pending);

    this.window = Math.min(WINDOW.most, Math.max(this.window, WINDOW.perBusyThread * busy));
    // The batches of a dead worker count as active until another takes them over.
    if (hasWorker || sent.length === 0) this.lastSignOfWork = performance.now();
    if (performance.now() - this.lastSignOfWork < IDLE_NOTE_MS) return;
    notify(this, "queue.noWorker", { address: this.address });
    this.lastSignOfWork = Infinity;
  }

  private async failureOf({ ticket, ids }: Pending): Promise<InputError> {
    const job = await this.queue.getJob(jobIdOf(ticket));
    return failureFrom(job?.failedReason ?? "", ids?.().join(", "));
  }

  private fail(error: unknown): void {
    const [address, reason] = [this.address, causeOf(error)];
    const isFull = /\bOOM\b/.test(reason);
    this.stop(
      isFull
        ? new InputError("queue.evicting", { address })
        : new InputError("queue.failed", { address, reason }),
    );
  }

  private stop(reason: unknown): void {
    this.stopped.abort(reason);
    for (const { reject } of this.pending.values()) reject(this.stopped.signal.reason);
  }
}
