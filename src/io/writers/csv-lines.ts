// The report's page writes CSV too, so nothing here may need Node.
export type Cell = string | number | boolean | null;

export interface Grid {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

/** Without it, Excel reads UTF-8 in the system's code page and garbles Chinese. */
const BYTE_ORDER_MARK = "\ufeff";
/** East Asian editions of Excel take the full-width signs too. */
const FORMULA = /^[\t\r\n]*[=+\-@＝＋－＠]./s;
/** Dashes, or a number with its sign, currency or percent sign, which call nothing and compute nothing. */
const HARMLESS = /^(?:[-+]+|[-+]\p{Sc}?[\d.,\p{Zs}]+(?:e[+-]?\d+)?[%\p{Sc}]?)$/iu;

export function isFormula(cell: Cell): boolean {
  return typeof cell === "string" && FORMULA.test(cell) && !HARMLESS.test(cell);
}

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
  const text = isFormula(cell) ? `'${cell}` : cell;
  // Semicolons and tabs too: where Excel splits on them, what follows could start a formula.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
