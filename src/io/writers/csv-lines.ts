// The report's page writes CSV too, so nothing here may need Node.
export type Cell = string | number | boolean | null;

export interface Grid {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

/** Without it, Excel reads UTF-8 in the system's code page and garbles Chinese. */
const BYTE_ORDER_MARK = "\ufeff";
/** East Asian editions of Excel take the full-width signs too. */
const FORMULA = /^[=+\-@＝＋－＠\t\r\n]/;
/** Columns carried over from a CSV file hold their numbers as strings. */
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i;

export function* csvLines({ columns, rows }: Grid): Generator<string> {
  yield BYTE_ORDER_MARK + csvLine(columns);
  for (const cells of rows) yield csvLine(cells);
}

export function csvLine(cells: readonly Cell[]): string {
  // Readers skip an empty line, so a lone empty cell is quoted.
  return `${cells.map(csvCell).join(",") || '""'}\r\n`;
}

function csvCell(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  const text = FORMULA.test(cell) && !NEGATIVE_NUMBER.test(cell) ? `'${cell}` : cell;
  // Semicolons and tabs too: where Excel splits on them, what follows could start a formula.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
