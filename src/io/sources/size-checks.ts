import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { Excess } from "../../core/messages/en/files.ts";

/** Says, for example, "Line 2 of a.csv has more than 16,384 columns", with the remedy for that kind of excess. */
export function checkCount(count: number, most: number, of: Excess, name: string, line?: number): void {
  if (count > most) throw new InputError("files.tooLarge", { most, of, name, line });
}

export function checkLength(length: number, of: Excess, name: string, line?: number): void {
  checkCount(length, LIMITS.documentLength, of, name, line);
}
