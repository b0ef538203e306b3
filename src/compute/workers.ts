import { availableParallelism } from "node:os";
import type { Piscina } from "piscina";
import { InputError } from "../core/errors.ts";
import { lazy } from "../core/lazy.ts";
import type { RunOptions } from "../core/run.ts";

/** A function that any thread can run: `run` is exported under its own name by the file at `module`. */
export interface Kernel<Task, Result> {
  readonly module: string;
  /** The task is plain data, but for a loaded model in its `model`, which needs `isResident`. */
  readonly run: (task: Task, run?: RunOptions) => Result | Promise<Result>;
  /** It stays on the thread where its model is loaded, gets the options of the run, and spreads its own work. */
  readonly isResident?: boolean;
  /** Doing it again is quicker than keeping its result for a run that resumes. */
  readonly isQuick?: boolean;
}

const IDLE_LIFE_MS = 10_000;

const abandoned = new FinalizationRegistry<Piscina>((pool) => pool.destroy());

/** Threads for one purpose, each on one task at a time. They end once nothing refers to them. */
export class Workers {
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

/** A helper holds its next task too, since the calling thread is often too busy with its own to hand one over. */
export const TASKS_PER_HELPER = 2;
/** A new thread must load and compile its code, which takes much of this time. */
const WORTH_STARTING_MS = 600;
/** A stream may end just after they start. That risk is worth less the fewer they are. */
const STREAM_MARGIN_MS = 1200;

/** Threads that work beside the calling one, for any job. They end together when none has had work for a while. */
export class Helpers {
  private static readonly bySize = new Map<number, Helpers>();

  /** All but the calling one of a run's threads, if it has several. */
  static of({ threads = availableParallelism() }: RunOptions): Helpers | undefined {
    if (threads === 1) return undefined;
    const size = threads - 1;
    const helpers = Helpers.bySize.get(size) ?? new Helpers(size);
    Helpers.bySize.set(size, helpers);
    return helpers;
  }

  readonly size: number;
  /** How long the calling thread has worked alone on what they could have shared. */
  forgoneMs = 0;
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
    return this.forgoneMs + (estimatedMs ?? -STREAM_MARGIN_MS / this.size) >= WORTH_STARTING_MS;
  }

  /** Does work on the calling thread that they could have shared. */
  async goWithout<Result>(work: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await work();
    this.forgoneMs += performance.now() - start;
    return result;
  }

  /** Once this has ended, a task is handed over before the event loop turns. */
  start(): Promise<Piscina> {
    const { size } = this;
    this.pool ??= startPool({
      minThreads: size,
      maxThreads: size,
      concurrentTasksPerWorker: TASKS_PER_HELPER,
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
    this.forgoneMs = 0;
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
  try {
    return await pool.run(task, { filename: module, name: run.name });
  } catch (error) {
    // An error loses its class on the way between threads, but not its stack.
    throw error instanceof Error && error.stack?.startsWith("InputError")
      ? new InputError(error.message)
      : error;
  }
}
