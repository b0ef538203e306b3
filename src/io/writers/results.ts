import { notify } from "../../core/run.ts";
import type { InputDocument } from "../documents.ts";
import { peek } from "../sources/peek.ts";
import { findColumn } from "../tables/field-names.ts";
import { isBlank } from "../tables/table.ts";
import type { Chunks } from "./destination.ts";
import type { Layout } from "./grid.ts";
import { type Row, type RowFormat, writeRows, writeText } from "./output.ts";

export type { Sheet, SheetCell } from "../xlsx/editor.ts";
export type ResultFormat = RowFormat | "json";

export interface Results extends Pick<Layout, "sheets"> {
  /** What JSON output holds besides the documents. */
  readonly overview?: Row;
  /** Each document with what was found for it: `data` for programs, `cells` for spreadsheets. */
  readonly results: Chunks<{ document: InputDocument; data: Row; cells: Row }>;
}

/** `tables` and `workbook` are what `onTable` heard while the documents were read. */
export interface WriteContext extends Pick<Layout, "tables" | "workbook" | "onNote"> {
  readonly signal?: AbortSignal;
}

type Origins = Required<Layout>["origins"];

/** Writes the user's rows with what was found for each. */
export async function writeResults(
  { overview, results, sheets }: Results,
  format: ResultFormat,
  out?: string,
  context: WriteContext = {},
): Promise<void> {
  const origins: Origins = { lines: [], added: new Set(), renamed: new Map() };
  // A stream's table is known only once its first row has come.
  const [, rows] = await peek(rowsOf(results, format, context, origins), 1);
  if (format === "json") return writeText(jsonObject("documents", rows, overview), out);
  const own = (context.tables ?? [])
    .flatMap((table) => table.columns)
    .map((name) => origins.renamed.get(name) ?? name);
  // In a workbook nothing moves, so our id follows the user's columns.
  const isIdFirst = own.length > 0 && format !== "xlsx" && origins.added.has("id");
  const columns = [...new Set(isIdFirst ? ["id", ...own] : own)];
  return writeRows(rows, format, out, { ...context, columns, sheets, origins });
}

/** A row a document: its id, its own columns, then the results. JSON leaves the text out, to stay small. */
async function* rowsOf(
  results: Results["results"],
  format: ResultFormat,
  context: WriteContext,
  { lines, added, renamed }: Origins,
): AsyncGenerator<Row> {
  const isGrid = format === "csv" || format === "xlsx";
  function giveWay(name: string, fields: Row): string {
    let free = `input_${name}`;
    while (Object.hasOwn(fields, free)) free = `input_${free}`;
    notify(context, "files.renamedColumn", { from: name, to: free });
    renamed.set(name, free);
    return free;
  }

  let needsId: boolean | undefined;
  for await (const { document, data, cells } of results) {
    context.signal?.throwIfAborted();
    const { id, fields, row } = document;
    const found = isGrid ? cells : data;
    // A blank among the user's ids gets a number, but stays blank in their spreadsheet.
    const isOwnId =
      fields.id === id || (isBlank(fields.id) && (context.tables?.[0]?.roles.id ?? "id") === "id");
    const clashes = (name: string) =>
      renamed.has(name) || Object.hasOwn(found, name) || (name === "id" && !isOwnId);
    const carry = ([name, value]: [string, unknown]) => {
      if (format === "json" && name === document.textField) return [];
      if (clashes(name)) return [[renamed.get(name) ?? giveWay(name, fields), value]];
      return name === "id" && !isGrid ? [] : [[name, value]];
    };
    const isAsItCame =
      format !== "json" && (fields.id === id || !("id" in fields)) && !Object.keys(fields).some(clashes);
    const carried = isAsItCame ? fields : Object.fromEntries(Object.entries(fields).flatMap(carry));
    needsId ??= !(format === "xlsx" && hasUsualIds(context));
    if (needsId && (renamed.has("id") || !Object.hasOwn(fields, "id"))) added.add("id");
    for (const name in found) added.add(name);
    if (format === "xlsx" && row !== undefined) lines.push(row);
    yield needsId ? { id, ...carried, ...found } : { ...carried, ...found };
  }
}

/** Such a sheet can be read back without an id of ours. */
function hasUsualIds({ tables = [] }: WriteContext): boolean {
  const [table, another] = tables;
  return (
    !another && table?.sheet !== undefined && findColumn(table.columns, "id", {}) === (table.roles.id ?? "")
  );
}

/** One JSON object that lists the rows under a name, a line each. */
export async function* jsonObject(
  name: string,
  rows: AsyncIterable<Row>,
  overview: Row = {},
): AsyncGenerator<string> {
  // Nothing is written before the first row, so that bad input leaves no half-open object.
  const opening = JSON.stringify({ ...overview, [name]: [] }).slice(0, -2);
  let lead = opening;
  for await (const row of rows) {
    yield `${lead}\n${JSON.stringify(row)}`;
    lead = ",";
  }
  yield `${lead === opening ? opening : ""}\n]}\n`;
}
