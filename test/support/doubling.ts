import { threadId } from "node:worker_threads";
import { InputError } from "../../src/core/errors.ts";

export function double(number) {
  if (number < 0) throw new InputError("The number is negative.");
  return { value: 2 * number, thread: threadId };
}

/** A kernel that says which thread ran it. */
export const doubling = { module: import.meta.url, run: double };
