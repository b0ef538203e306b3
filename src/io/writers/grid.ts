import { LIMITS } from "../../core/limits.ts";
import { checkCount } from "../sources/size-checks.ts";
import type { Cell } from "./csv-lines.ts";

export type Row = Readonly<Record<string, unknown>>;

/** Gives each key a column when it first appears, so the header is known only after the last row. */
export class Columns {
  readonly #positions = new Map<string, number>();

  get count(): number {
    return this.#positions.size;
  }

  get names(): string[] {
    return [...this.#positions.keys()];
  }

  /** A cell for each column that is known so far. */
  cellsOf(row: Row): Cell[] {
    const cells = new Array<Cell>(this.count).fill(null);
    for (const key of Object.keys(row)) {
      cells[this.#positions.get(key) ?? this.#add(key)] = toCell(row[key]);
    }
    return cells;
  }

  #add(key: string): number {
    checkCount(this.count + 1, LIMITS.columns, "The result", "different fields", "Use --format jsonl.");
    return this.#positions.set(key, this.count).size - 1;
  }
}

function toCell(value: unknown): Cell {
  if (value === null || value === undefined) return null;
  if (typeof value === "number") return Number.isFinite(value) ? value : null;
  if (typeof value === "string" || typeof value === "boolean") return value;
  return value instanceof Date ? value.toJSON() : JSON.stringify(value);
}
