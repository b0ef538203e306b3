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

const IDLE_WORKER_LIFE_MS = 10_000;

const abandoned = new FinalizationRegistry<Piscina>((pool) => pool.destroy());

/** Threads that start when they are needed, never keep the process alive, and end once nothing refers to them. */
export class Workers {
  readonly size: number;
  readonly resident: number;
  private readonly pool: () => Promise<Piscina>;

  /** `resident` threads stay when idle, and so keep what their kernels have loaded. */
  constructor(size: number, resident = 0) {
    this.size = size;
    this.resident = resident;
    this.pool = lazy(async () => {
      const pool = await startPool(size, resident);
      abandoned.register(this, pool);
      return pool;
    });
  }

  /** A task is never cut short: stopping a worker inside ONNX Runtime would abort the process. */
  async run<Task, Result>({ module, run }: Kernel<Task, Result>, task: Task): Promise<Result> {
    try {
      return await (await this.pool()).run(task, { filename: module, name: run.name });
    } catch (error) {
      // An error loses its class on the way between threads, but not its stack.
      throw error instanceof Error && error.stack?.startsWith("InputError")
        ? new InputError(error.message)
        : error;
    }
  }
}

const shared = new Map<number, Workers>();

/** The workers of this number that all jobs use. */
export function sharedWorkers(size: number): Workers {
  const workers = shared.get(size) ?? new Workers(size);
  shared.set(size, workers);
  return workers;
}

async function startPool(maxThreads: number, minThreads: number): Promise<Piscina> {
  const { Piscina } = await import("piscina");
  return new Piscina({
    minThreads,
    maxThreads,
    idleTimeout: IDLE_WORKER_LIFE_MS,
    recordTiming: false,
    // Kernels work in typed arrays, so a large nursery would only hold memory.
    resourceLimits: { maxYoungGenerationSizeMb: 4 },
  });
}
