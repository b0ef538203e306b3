/** The documents' own columns, such as a rating or a product. */
import { OptionError } from "../../core/options.ts";
import { findColumn } from "../../io/tables/field-names.ts";
import type { Document } from "../../text/document.ts";

export interface Table {
  readonly inputs: readonly Document[];
  /** The rows that `where` left out. */
  readonly excluded?: readonly number[];
}

export interface Column {
  readonly name: string;
  /** One for each document. Those that `where` left out are blank. */
  readonly cells: readonly string[];
}

/** A document from a file keeps its row under `fields`. One from a program is its own row. */
function fieldsOf(document: Document): Readonly<Record<string, unknown>> {
  if (typeof document === "string") return {};
  return "fields" in document ? Object(document.fields) : document;
}

export function columnNames(inputs: readonly Document[]): string[] {
  const names = new Set<string>();
  for (const input of inputs) for (const name in fieldsOf(input)) names.add(name);
  return [...names];
}

/** The column that an option names, whatever its case, width and spacing. */
export function columnOf(table: Table, option: string, wanted: string): Column {
  const columns = columnNames(table.inputs);
  const name = findColumn(columns, "text", { textField: wanted });
  if (name === undefined) throw new OptionError(option, "views.noColumn", { wanted, columns });
  const values = table.inputs
    .map(fieldsOf)
    .map((fields) => (Object.hasOwn(fields, name) ? fields[name] : ""));
  return { name, cells: cellsOf(table, values) };
}

/** A value for each document, as text. */
export function cellsOf({ excluded = [] }: Table, values: readonly unknown[]): string[] {
  const cells = Array.from(values, (value) => {
    if (value instanceof Date) return value.toJSON() ?? "";
    return typeof value === "object" && value !== null ? JSON.stringify(value) : String(value ?? "");
  });
  for (const row of excluded) cells[row] = "";
  return cells;
}

/** A cell longer than this is prose, which is searched and not filtered by. */
const LONGEST_VALUE = 200;

/** The columns that say something about the documents, as against their text, title, id and date. */
export function filterableColumns(inputs: readonly Document[]): string[] {
  const [useful, prose] = [new Set<string>(), new Set<string>()];
  for (const input of inputs) {
    if (typeof input === "string") continue;
    const own: unknown[] = [input.text, input.title, input.id, input.date].map(String);
    for (const [name, value] of Object.entries(fieldsOf(input))) {
      const cell = String(value ?? "").trim();
      if (cell.length > LONGEST_VALUE) prose.add(name);
      else if (cell && !own.includes(cell) && !own.includes(String(value))) useful.add(name);
    }
  }
  return columnNames(inputs).filter((name) => useful.has(name) && !prose.has(name));
}
