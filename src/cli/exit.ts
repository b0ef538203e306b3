import { CommanderError } from "commander";
import { InputError } from "../core/errors.ts";
import { flagOf } from "../core/messages/wording.ts";
import { OptionError } from "../core/options.ts";
import { tell } from "./terminal.ts";

const BAD_INPUT = 2;
export const INTERRUPTED = 130;

/** Reports an expected failure in one message. Anything else is a bug, and keeps its stack trace. */
export function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return BAD_INPUT;
  if (error instanceof Error && error.name === "AbortError") return INTERRUPTED;
  if (!(error instanceof InputError)) throw error;
  tell(`error: ${error instanceof OptionError ? `${flagOf(error.option)} ${error.problem}` : error.message}`);
  return BAD_INPUT;
}
