import { InputError } from "../core/errors.ts";
import type { Parsed } from "../core/messages/en/files.ts";
import { printable } from "../core/messages/format.ts";

/** Rewords a failed system call for the user. Any other error is returned as it is. */
export function fileError(error: unknown, action: "read" | "write", name: string): unknown {
  if (!(error instanceof Error && "syscall" in error)) return error;
  const fault = { action, name, fault: errorCode(error), reason: error.message };
  return new InputError("files.system", fault).causedBy(error);
}

/** Rewords a parser's complaint about a file. Our own refusals, and aborts, pass as they are. */
export function parserError(error: unknown, name: string, format: Parsed): unknown {
  if (error instanceof InputError || (error instanceof Error && error.name === "AbortError")) return error;
  return new InputError("files.damaged", { name, format, reason: reasonOf(error) }).causedBy(error);
}

export function errorCode(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** A library's complaint on one line. It may quote the file, so control characters are removed. */
export function reasonOf(error: unknown): string {
  return printable(error instanceof Error ? error.message : String(error));
}
