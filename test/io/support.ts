import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { parquetWriteBuffer } from "hyparquet-writer";
import { expect, onTestFinished } from "vitest";
import writeWorkbook, { type SheetData } from "write-excel-file/node";
import { InputError } from "../../src/core/errors.ts";
import { type ReadContext, type ReadOptions, readDocuments } from "../../src/io/documents.ts";
import { type ResultFormat, type Sheet, writeResults } from "../../src/io/writers/results.ts";

export type Content = string | Uint8Array;

/** A temporary folder with the given files, removed after the test. */
export function folderOf(files: Record<string, Content> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "wenmai-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function fileOf(name: string, content: Content): string {
  return join(folderOf({ [name]: content }), name);
}

export const fixture = (name: string) => join(import.meta.dirname, "fixtures", name);

export const read = (name: string, content: Content, options?: ReadOptions & ReadContext) =>
  readPath(fileOf(name, content), options);
export const readAll = (files: Record<string, Content>, options?: ReadOptions & ReadContext) =>
  readPath(folderOf(files), options);

/** The note on which columns were used, which every table gives, comes apart from the others. */
async function readPath(path: string, options?: ReadOptions & ReadContext) {
  const notes: string[] = [];
  const used: string[] = [];
  const documents = await readDocuments(path, {
    onNote: (text, note) => (note?.code === "tables.columns" ? used : notes).push(text),
    ...options,
  });
  return { documents, notes, used, texts: documents.map(({ text }) => text) };
}

/** Reads some files and writes their rows again, each with a topic of its own. */
export async function label(inputs: string[], format: ResultFormat, sheets?: Sheet[]) {
  const [notes, tables, out] = [[], [], join(folderOf(), `out.${format}`)];
  const context = { tables, workbook: undefined, onNote: (note) => notes.push(note) };
  const onTable = (table, workbook) => {
    tables.push(table);
    context.workbook = workbook;
  };
  const results = (await readDocuments(inputs, { onTable })).map((document, topic) => {
    const data = { topic, topic_label: `<${topic}>` };
    return { document, data, cells: data };
  });
  await writeResults({ results, sheets }, format, out, context);
  return { out, notes, tables };
}

export async function expectRefusal(work: Promise<unknown>, message: RegExp): Promise<void> {
  await expect(work).rejects.toBeInstanceOf(InputError);
  await expect(work).rejects.toThrow(message);
}

export function workbook(sheets: Record<string, SheetData>): Promise<Buffer> {
  const data = Object.entries(sheets).map(([sheet, rows]) => ({
    sheet,
    data: rows,
    dateFormat: "yyyy-mm-dd",
  }));
  return writeWorkbook(data).toBuffer();
}

export function parquet(
  columns: Record<string, unknown[]>,
  options: Partial<Parameters<typeof parquetWriteBuffer>[0]> = {},
): Buffer {
  const columnData = Object.entries(columns).map(([name, data]) => ({ name, data }));
  return Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 2, ...options }));
}
