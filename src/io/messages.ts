import { InputError } from "../core/errors.ts";

const SYSTEM_FAULTS: Readonly<Record<string, string>> = {
  ENOENT: "no such file or folder. Check the path.",
  ENOTDIR: "part of the path is not a folder. Check the path.",
  EISDIR: "it is a folder. Name a file.",
  EACCES: "permission denied. Change its permissions or choose another path.",
  EPERM: "permission denied. Close any program that has it open, or choose another path.",
  EBUSY: "another program has it open. Close it there.",
  EROFS: "the disk is read-only. Choose another path.",
  ENOSPC: "the disk is full. Free some space or choose another path.",
  EDQUOT: "the disk quota is used up. Free some space or choose another path.",
};

/** Rewords a failed system call for the user. Any other error is returned as it is. */
export function fileError(error: unknown, action: "read" | "write", name: string): unknown {
  if (!(error instanceof Error && "syscall" in error)) return error;
  const fault = SYSTEM_FAULTS[errorCode(error)] ?? `${error.message}.`;
  return new InputError(`Cannot ${action} ${name}: ${fault}`).causedBy(error);
}

/** Rewords a parser's complaint about a file. Our own refusals pass as they are. */
export function parserError(error: unknown, name: string, format: string, remedy: string): InputError {
  if (error instanceof InputError) return error;
  return new InputError(`Cannot read ${name} as ${format} (${reasonOf(error)}). ${remedy}`).causedBy(error);
}

export function errorCode(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "";
}

/** A library's complaint on one line. It may quote the file, so control characters are removed. */
export function reasonOf(error: unknown): string {
  return printable(error instanceof Error ? error.message : String(error));
}

/** Names taken from a file, quoted and kept short enough for a message. */
export function quoteAll(names: readonly string[], most = 30): string {
  const quoted = names.slice(0, most).map((name) => `"${printable(name).replace(/(?<=^.{80}).+/u, "…")}"`);
  return quoted.join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");
}

function printable(text: string): string {
  return text.replace(/\p{Cc}+/gu, " ");
}
