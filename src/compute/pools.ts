import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { lazy } from "../core/lazy.ts";
import type { RunOptions } from "../core/run.ts";
import { type Kernel, type Outcome, THREAD_ENTRY } from "./kernel.ts";

const IDLE_LIFE_MS = 10_000;

const abandoned = new FinalizationRegistry<Piscina>((pool) => pool.destroy());

/** Threads for one purpose, each on one task at a time. They end once nothing refers to them. */
export class ThreadPool {
  readonly size: number;
  readonly resident: number;
  private readonly pool: () => Promise<Piscina>;

  /** `resident` threads stay when idle, and so keep what their kernels have loaded. */
  constructor(size: number, resident: number) {
    this.size = size;
    this.resident = resident;
    this.pool = lazy(async () => {
      const pool = await startPool({ minThreads: resident, maxThreads: size, idleTimeout: IDLE_LIFE_MS });
      abandoned.register(this, pool);
      return pool;
    });
  }

  async run<Task, Result>(kernel: Kernel<Task, Result>, task: Task): Promise<Result> {
    return runOn(await this.pool(), kernel, task);
  }
}

/** A thread of the shared pool holds its next task too, since the calling thread is often too busy with its own to hand one over. */
export const TASKS_PER_THREAD = 2;
/** A new thread must load and compile its code, which takes much of this time. */
const WORTH_STARTING_MS = 600;
/** A stream may end just after they start. That risk is worth less the fewer they are. */
const STREAM_MARGIN_MS = 1200;

/** Threads that work beside the calling one, for any job. They end together when none has had work for a while. */
export class SharedPool {
  private static readonly bySize = new Map<number, SharedPool>();

  /** All but the calling one of a run's threads, if it has several. */
  static of({ threads = availableParallelism() }: RunOptions): SharedPool | undefined {
    if (threads === 1) return undefined;
    const size = threads - 1;
    const shared = SharedPool.bySize.get(size) ?? new SharedPool(size);
    SharedPool.bySize.set(size, shared);
    return shared;
  }

  readonly size: number;
  /** How long the calling thread has worked alone on what they could have shared. */
  aloneMs = 0;
  private pool: Promise<Piscina> | undefined;
  private running = 0;
  private ending: NodeJS.Timeout | undefined;

  private constructor(size: number) {
    this.size = size;
  }

  /** Whether they are free, and would repay their start, for work of some length or for a stream of unknown length. */
  wouldHelp(estimatedMs?: number): boolean {
    // Short tasks would wait behind another job's long ones.
    if (this.pool) return this.running === 0;
    return this.aloneMs + (estimatedMs ?? -STREAM_MARGIN_MS / this.size) >= WORTH_STARTING_MS;
  }

  /** Does work on the calling thread that they could have shared. */
  async workAlone<Result>(work: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await work();
    this.aloneMs += performance.now() - start;
    return result;
  }

  /** Once this has ended, a task is handed over before the event loop turns. */
  start(): Promise<Piscina> {
    const { size } = this;
    this.pool ??= startPool({
      minThreads: size,
      maxThreads: size,
      concurrentTasksPerWorker: TASKS_PER_THREAD,
    });
    return this.pool;
  }

  async run<Task, Result>(kernel: Kernel<Task, Result>, task: Task): Promise<Result> {
    this.running++;
    clearTimeout(this.ending);
    try {
      return await runOn(await this.start(), kernel, task);
    } finally {
      if (--this.running === 0) this.ending = setTimeout(() => this.end(), IDLE_LIFE_MS).unref();
    }
  }

  private end(): void {
    this.pool?.then((pool) => pool.destroy());
    this.pool = undefined;
    this.aloneMs = 0;
  }
}

async function startPool(options: ConstructorParameters<typeof Piscina>[0]): Promise<Piscina> {
  const { Piscina } = await import("piscina");
  return new Piscina({
    ...options,
    recordTiming: false,
    // Half the usual nursery: less makes kernels that build objects spend their time collecting.
    resourceLimits: { maxYoungGenerationSizeMb: 24 },
  });
}

/** A task is never cut short: stopping a worker inside ONNX Runtime would abort the process. */
async function runOn<Task, Result>(
  pool: Piscina,
  { module, run }: Kernel<Task, Result>,
  task: Task,
): Promise<Result> {
  const outcome: Outcome<Result> = await pool.run({ module, name: run.name, task }, THREAD_ENTRY);
  if ("result" in outcome) return outcome.result;
  throw (await import("../core/error-data.ts")).errorFrom(outcome.error);
}
