/** One record of a file, by column name. Values are JSON-safe. */
export type Fields = Readonly<Record<string, unknown>>;

export const ROLES = ["text", "title", "id", "date"] as const;
export type Role = (typeof ROLES)[number];
/** The column that plays each role. */
export type Roles = Partial<Record<Role, string>>;

/** What holds for all the records of a file. It is plain JSON, and writers need it to give the cells back as they came. */
export interface Table {
  readonly name: string;
  /** In the file's order, which an object does not keep for names such as "2024". */
  readonly columns: readonly string[];
  readonly roles: Roles;
  /** The first rows, as a spreadsheet shows them. */
  readonly preview: readonly (readonly string[])[];
  /** Each column that had to be named, with the empty or repeated heading that it has in the file. */
  readonly headings?: readonly (readonly [column: string, heading: string])[];
  /** Every cell is a string, numbers included, as in CSV. */
  readonly isUntyped?: boolean;
  /** Each column that has an Excel number format, with that format. */
  readonly formats?: readonly (readonly [column: string, format: string])[];
  /** Where it lies in a workbook. Rows and columns count from 1; without a header, `headerRow` is 0. */
  readonly sheet?: {
    readonly name: string;
    readonly headerRow: number;
    /** The column of each heading is its place here. */
    readonly columns: readonly string[];
  };
}

export interface Entry {
  readonly fields: Fields;
  /** The line of the file, or the row of the sheet, where it starts. */
  readonly line?: number;
  /** The cells as their formats show them. */
  readonly shown?: Fields;
}

/** What the reader of a table gives. Without `columns`, each record has its own. */
export interface Records extends Partial<Omit<Table, "name" | "roles" | "preview">> {
  /** In batches, since an `await` for each would cost more than parsing it. */
  readonly entries: AsyncIterable<readonly Entry[]>;
  readonly workbook?: Uint8Array;
  /** Puts the keys of such records in the file's order. */
  readonly ordered?: (keys: string[]) => string[];
}

export const NO_RECORDS: Records = { entries: { async *[Symbol.asyncIterator]() {} } };

/** What a spreadsheet shows where a formula failed. */
export const ERROR_VALUE = /^#(?:N\/A|(?:NULL|DIV\/0|VALUE|REF|NUM)!|NAME\?)$/;

/** A cell as text. Nested values become JSON. */
export function cellText(value: unknown): string {
  return typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
}

export function isBlank(cell: unknown): boolean {
  return cell === null || cell === undefined || (typeof cell === "string" && cell.trim() === "");
}

/** Digits as a number, if a double holds them all. */
export function exactNumber(digits: string): number | string {
  const number = Number(digits);
  const isExact = digits.length <= 15 || (Number.isSafeInteger(number) && /^-?\d+(?:\.0*)?$/.test(digits));
  return isExact ? number : digits;
}

/** Gives a way to name a row's cells. */
export function recordMaker(
  columns: readonly string[],
): (cells: readonly unknown[], blank?: unknown) => Fields {
  // V8 gives the copies of a parsed object one compact shape. A wide object built key by key takes six times the memory.
  const shape = JSON.parse(JSON.stringify(Object.fromEntries(columns.map((column) => [column, ""]))));
  return (cells, blank = "") => {
    const fields = { ...shape };
    for (let i = 0; i < columns.length; i++) fields[columns[i]] = cells[i] ?? blank;
    return fields;
  };
}
