import { InputError } from "../core/errors.ts";

/** Past these, input is refused with a message instead of exhausting memory. */
export const LIMITS = {
  /** Characters in one line, table row or plain-text document. */
  documentLength: 64_000_000,
  /** Decompressed bytes of what must be held whole: a JSON, xlsx, docx, PDF or Parquet file, or a Parquet row group. */
  wholeFileBytes: 500_000_000,
  /** Levels of arrays and objects in JSON. */
  jsonDepth: 100,
  /** Numbers in a file of vectors. */
  vectorValues: 1_000_000_000,
  /** Words in a file of word vectors. A `Map` holds few more. */
  vectorWords: 16_000_000,
  /** Numbers in one word's vector. */
  vectorDimensions: 100_000,
  /** Bytes of one word and its vector. */
  vectorEntryBytes: 4_000_000,
  /** Columns of a CSV or xlsx file, as in Excel. */
  columns: 16_384,
  /** Rows below the header of a sheet, as in Excel. */
  sheetRows: 1_048_575,
  /** Cells and characters of an xlsx file that we write, which is built in memory. */
  sheetCells: 10_000_000,
  sheetLength: 100_000_000,
} as const;

export function checkDocumentLength(length: number, place: string, remedy: string): void {
  if (length <= LIMITS.documentLength) return;
  throw new InputError(
    `${place} is longer than ${LIMITS.documentLength / 1e6} million characters. ${remedy}`,
  );
}

export function checkWholeFileSize(size: number, name: string): void {
  if (size <= LIMITS.wholeFileBytes) return;
  throw new InputError(
    `${name} holds more than ${LIMITS.wholeFileBytes / 1e6} MB of data. ` +
      "Split it, or save it as JSON Lines or CSV, which may be any size.",
  );
}

export function checkVectorEntryLength(length: number, place: string): void {
  if (length <= LIMITS.vectorEntryBytes) return;
  throw new InputError(
    `No word vector ends within ${LIMITS.vectorEntryBytes / 1e6} MB at ${place}. Download or export the file again.`,
  );
}
