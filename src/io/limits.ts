import { InputError } from "../core/errors.ts";

/** Past these, input is refused with a message instead of exhausting memory. docs/files.md lists them. */
export const LIMITS = {
  /** Characters in one line, table row or document. */
  documentLength: 64_000_000,
  /** Decompressed bytes of what must be held whole: a JSON, xlsx, docx, PDF or Parquet file, or a Parquet row group. */
  wholeFileBytes: 500_000_000,
  /** Values in one piece of JSON, and cells in a workbook or a Parquet row group. */
  values: 30_000_000,
  /** Levels of arrays and objects in JSON. */
  jsonDepth: 100,
  /** Tags in a web page or a Word document, and lines and marks of Markdown. */
  tags: 1_000_000,
  /** Levels of elements in a web page. */
  htmlDepth: 2000,
  /** Columns of a table, as in Excel. */
  columns: 16_384,
  /** Rows below the header of a sheet, as in Excel. */
  sheetRows: 1_048_575,
  /** Cells of an xlsx file that we write, which is built in memory. */
  sheetCells: 10_000_000,
  /** Characters of the same. */
  sheetLength: 100_000_000,
  /** Entries of a dictionary or a list of stop words. */
  listedWords: 5_000_000,
  /** Numbers in a file of vectors, or in one tensor. */
  vectorValues: 1_000_000_000,
  /** Words in a file of word vectors. A `Map` holds few more. */
  vectorWords: 16_000_000,
  /** Numbers in one word's vector. */
  vectorDimensions: 100_000,
  /** Bytes of one word and its vector. */
  vectorEntryBytes: 4_000_000,
  /** Bytes of a safetensors header or a PyTorch pickle. Those of a large BERT take 100 KB. */
  modelHeaderBytes: 16_000_000,
} as const;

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
