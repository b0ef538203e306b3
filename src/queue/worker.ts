import { once } from "node:events";
import { rmSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, tmpdir } from "node:os";
import { join } from "node:path";
import { UnrecoverableError, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { ThreadPool } from "../compute/pools.ts";
import { InputError } from "../core/errors.ts";
import { notify, type RunOptions } from "../core/run.ts";
import { VERSION } from "../core/version.ts";
import { addressOf, causeOf, connect, watchOutages } from "./connection.ts";
import { failureText, reasonFor } from "./failure.ts";
import {
  HEARTBEAT,
  inputsKey,
  KEEP_SECONDS,
  packResult,
  QUEUE,
  QUIET,
  resultsKey,
  ticketSchema,
} from "./protocol.ts";
import { Recent } from "./recent.ts";
import { type CarriedModel, download, GoneError } from "./transfer.ts";
import { batchKernel } from "./worker-thread.ts";

/** The main thread only talks to the server, so a short lock is safe, and a dead worker's batch is soon taken over. */
const RECOVERY = { lockDuration: 6000, stalledInterval: 1500, maxStalledCount: 3, runRetryDelay: 500 };

/** Does the batches of a queue until the signal comes, and then finishes those that it has begun. */
export async function work(url: string, run: RunOptions & { signal: AbortSignal }): Promise<void> {
  const { threads = availableParallelism(), signal } = run;
  const [address, control] = [addressOf(url), await connect(url)];
  // A large transfer must not hold up the renewal of locks.
  const data = control.duplicate().on("error", () => {});
  const folder = await mkdtemp(join(tmpdir(), "wenmai-worker-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));

  const doJob = jobDoer(data, new ThreadPool(threads, threads), folder);
  const worker = new Worker(
    QUEUE,
    (job) =>
      doJob(job.data).catch((error) => {
        // The coordinator, if there still is one, finds the batch missing and sends it again.
        if (error instanceof GoneError) return;
        notify(run, "worker.batchFailed", { reason: reasonFor(error) });
        const isFinal = error instanceof InputError && error.code === "worker.otherVersion";
        throw new (isFinal ? UnrecoverableError : Error)(failureText(error));
      }),
    // One batch more than there are threads is fetched ahead, so that none waits for the network.
    { connection: control, concurrency: threads + 1, ...RECOVERY, ...QUIET },
  );
  let lastComplaint = "";
  worker.on("error", (error) => {
    if (control.status !== "ready" || error.name !== "ReplyError" || causeOf(error) === lastComplaint) return;
    lastComplaint = causeOf(error);
    notify(run, "queue.failed", { address, reason: lastComplaint });
  });
  const beat = () =>
    control.status === "ready" && control.set(HEARTBEAT.key, 1, "PX", HEARTBEAT.lifeMs).catch(() => {});
  const heartbeat = setInterval(beat, HEARTBEAT.everyMs);
  const ready = () => notify(run, "worker.ready", { address, threads });
  watchOutages(control, () => notify(run, "worker.lost", { address }), ready);
  ready();

  if (!signal.aborted) await once(signal, "abort");
  // Without the server there is nowhere to hand a result in, and closing would wait for it.
  if (control.status !== "ready") process.exit();
  await worker.close();
  clearInterval(heartbeat);
  for (const connection of [control, data]) connection.disconnect();
}

function jobDoer(redis: Redis, threads: ThreadPool, folder: string): (ticket: unknown) => Promise<void> {
  const models = new Recent<CarriedModel>((model) => rm(model.folder, { recursive: true }));
  return async (ticket) => {
    const { version } = ticketSchema.pick({ version: true }).parse(ticket);
    if (version !== VERSION) throw new InputError("worker.otherVersion", { own: VERSION, theirs: version });
    const { run, batch, kernel, model: digest } = ticketSchema.parse(ticket);
    const task = await redis.hgetBuffer(inputsKey(run), String(batch));
    if (!task) throw new GoneError();
    const runWith = (model?: CarriedModel) => threads.run(batchKernel, { kernel, task, model });
    const result = digest
      ? await models.use(digest, () => download(redis, inputsKey(run), digest, folder), runWith)
      : await runWith();
    if (!(await redis.exists(inputsKey(run)))) throw new GoneError();
    await Promise.all([
      redis.rpush(resultsKey(run), packResult(batch, result)),
      redis.expire(resultsKey(run), KEEP_SECONDS),
    ]);
  };
}
