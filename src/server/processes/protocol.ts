import type { Progress } from "../../core/run.ts";
import type { Fault } from "../refusal.ts";

/** A function that a worker can run: `run` is exported under its own name by the file at `module`. */
export interface Handler<Task, Result> {
  readonly module: string;
  readonly run: (task: Task, onProgress: (progress: Progress) => void) => Promise<Result>;
}

/** Tasks for one function, to be run side by side. */
export interface Batch {
  readonly module: string;
  readonly name: string;
  readonly tasks: readonly unknown[];
}

export type Outcome = { readonly result: unknown } | { readonly fault: Fault };

export type Reply = { readonly progress: Progress } | { readonly outcomes: readonly Outcome[] };
