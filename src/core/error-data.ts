import { InputError } from "./errors.ts";
import type { Message } from "./messages/wording.ts";
import { OptionError } from "./options.ts";

/** An `InputError` as plain data. An error itself loses its class and fields on the way to another thread or process. */
export interface ErrorData extends Message {
  readonly option?: string;
}

/** Undefined for any error but an `InputError`. */
export function errorData(error: unknown): ErrorData | undefined {
  if (error instanceof OptionError) return { ...error.data, option: error.option };
  return error instanceof InputError ? error.data : undefined;
}

export function errorFrom({ option, ...said }: ErrorData): InputError {
  return option === undefined ? new InputError(said) : new OptionError(option, said);
}
