import { threadId } from "node:worker_threads";
import { OptionError } from "../../src/core/options.ts";

export function double(number) {
  if (number < 0) throw new OptionError("number", "options.atLeast", { least: 0 });
  return { value: 2 * number, thread: threadId };
}

/** A kernel that says which thread ran it. */
export const doubling = { module: import.meta.url, run: double };
