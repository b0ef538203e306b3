import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";

/** Says, for example, "a.csv has more than 16,384 columns. Split it." */
export function checkCount(count: number, most: number, place: string, unit: string, remedy: string): void {
  if (count <= most) return;
  throw new InputError(`${place} has more than ${most.toLocaleString("en")} ${unit}. ${remedy}`);
}

export function checkDocumentLength(length: number, place: string, remedy: string): void {
  checkCount(length, LIMITS.documentLength, place, "characters", remedy);
}

export const STREAM_IT = "Split it. A table may be any size as JSON Lines or CSV.";

export function checkWholeFileSize(size: number, name: string): void {
  checkCount(size, LIMITS.wholeFileBytes, name, "bytes of data", STREAM_IT);
}

export function checkVectorEntryLength(length: number, place: string): void {
  if (length <= LIMITS.vectorEntryBytes) return;
  throw new InputError(
    `No word vector ends within ${LIMITS.vectorEntryBytes / 1e6} MB at ${place}. Download or export the file again.`,
  );
}
