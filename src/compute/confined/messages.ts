import type { ErrorData } from "../../core/error-data.ts";

/** What a piece of work may use, beyond what its process has used when it starts. */
export interface Budget {
  readonly bytes: number;
  /** Of processor time, so that a busy or sleeping machine makes no difference. */
  readonly seconds: number;
}

/** Starts the generator that `module` exports as `name`. */
export interface Start {
  readonly module: string;
  readonly name: string;
  readonly task: unknown;
  readonly budget: Budget;
}

export type Order = Start | "more";

export type Reply =
  { readonly items: readonly unknown[]; readonly done: boolean } | { readonly error: ErrorData | string };
