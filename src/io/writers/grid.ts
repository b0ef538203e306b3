import { InputError } from "../../core/errors.ts";
import { LIMITS } from "../../core/limits.ts";
import type { NoteListener } from "../../core/run.ts";
import type { Table } from "../tables/table.ts";
import type { Sheet } from "../xlsx/editor.ts";
import type { Cell } from "./csv-lines.ts";

export type Row = Readonly<Record<string, unknown>>;

/** What a writer knows besides the rows. */
export interface Layout {
  /** Columns that come first, in this order. */
  readonly columns?: readonly string[];
  /** The tables that the rows were read from, and the workbook if one was a sheet. */
  readonly tables?: readonly Table[];
  readonly workbook?: Uint8Array;
  /** Filled in as the rows pass: where each stands in its sheet, the columns that we add, and those that gave way. */
  readonly origins?: {
    readonly lines: number[];
    readonly added: Set<string>;
    readonly renamed: Map<string, string>;
  };
  /** Further sheets of an xlsx file. */
  readonly sheets?: readonly Sheet[];
  readonly onNote?: NoteListener;
}

/** Gives each key a column when it first appears, so the header is known only after the last row. */
export class Columns {
  readonly names: string[] = [];
  readonly #positions = new Map<string, number>();
  readonly #tables: readonly Table[];

  constructor({ columns = [], tables = [] }: Layout) {
    this.#tables = tables;
    for (const column of columns) this.#add(column);
  }

  /** The names as the user's file has them, empty or repeated. */
  get headings(): string[] {
    const written = new Map(this.#tables.flatMap(({ headings = [] }) => headings));
    return this.names.map((name) => written.get(name) ?? name);
  }

  /** A cell for each column that is known so far. */
  cellsOf(row: Row): Cell[] {
    const cells = new Array<Cell>(this.names.length).fill(null);
    for (const key of Object.keys(row)) cells[this.#positions.get(key) ?? this.#add(key)] = toCell(row[key]);
    return cells;
  }

  #add(key: string): number {
    checkSheetSize(0, this.names.push(key));
    return this.#positions.set(key, this.#positions.size).size - 1;
  }
}

/** Refuses a table that is too large for a sheet. A job that knows its size can ask before it starts. */
export function checkSheetSize(rows: number, columns = 1, characters = 0): void {
  const check = (count: number, most: number, of: string) => {
    if (count > most) throw new InputError("files.tooLargeToWrite", { most, of });
  };
  check(rows, LIMITS.sheetRows, "rows");
  check(columns, LIMITS.columns, "columns");
  check(rows * columns, LIMITS.sheetCells, "cells");
  check(characters, LIMITS.sheetLength, "characters");
}

function toCell(value: unknown): Cell {
  if (value === null || value === undefined) return null;
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value === "string" || typeof value === "boolean") return value;
  return value instanceof Date ? value.toJSON() : JSON.stringify(value);
}
