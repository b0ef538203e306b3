import { sum } from "../../core/arrays.ts";
import { notify } from "../../core/run.ts";
import { openZip } from "../sources/zip.ts";
import { ERROR_VALUE, type Table } from "../tables/table.ts";
import { addColumns } from "../xlsx/add-columns.ts";
import { serialOf } from "../xlsx/dates.ts";
import { type Sheet, type SheetCell, WorkbookEditor } from "../xlsx/editor.ts";
import type { Cell } from "./csv-lines.ts";
import type { Chunks } from "./destination.ts";
import { Columns, checkSheetSize, type Layout, type Row } from "./grid.ts";

const CELL_LENGTH = 32_767;
/** What a number in a cell would show just as it is written: not 007, +3 or 1e5. */
const PLAIN_NUMBER = /^(?:-(?![0.]*$))?(?:0|[1-9]\d*)(?:\.(\d+))?$/;

export async function xlsxFile(stream: Chunks<Row>, layout: Layout): Promise<Buffer> {
  const { tables = [], workbook, sheets = [], origins } = layout;
  const columns = new Columns(layout);
  const rows: Cell[][] = [];
  let characters = 0;
  for await (const row of stream) {
    const cells = columns.cellsOf(row);
    for (const cell of cells) if (typeof cell === "string") characters += cell.length;
    checkSheetSize(rows.push(cells), columns.names.length, characters);
  }

  const sheet = tables.length === 1 ? tables[0].sheet : undefined;
  const isOwn = workbook && sheet?.headerRow && origins && new Set(origins.lines).size === rows.length;
  const parts = isOwn ? await openZip(Buffer.from(workbook), tables[0].name) : undefined;
  // Excel's "Strict" workbooks have other namespaces, which may not be mixed with those of our sheets.
  const isEditable = isOwn && !parts?.get("_rels/.rels")?.includes("purl.oclc.org");
  const editor = new WorkbookEditor(isEditable ? parts : undefined);
  if (isEditable) {
    const ours = columns.names.flatMap((name, i) => (origins.added.has(name) ? i : []));
    const pick = <T>(cells: readonly T[]) => ours.map((i) => cells[i] ?? null);
    const added = spillLongCells({ columns: pick(columns.names) as string[], rows: rows.map(pick) }, layout);
    addColumns(editor, sheet, { ...added, ...origins });
  } else {
    const typers = columns.names.map((name) =>
      origins?.added.has(name) ? undefined : typerOf(name, tables),
    );
    const typed = rows.map((cells) => cells.map((cell, i) => typers[i]?.(cell) ?? cell));
    editor.addSheet({
      name: "Sheet1",
      ...spillLongCells({ columns: columns.headings, rows: typed }, layout),
    });
  }
  for (const extra of sheets) editor.addSheet({ ...extra, ...spillLongCells(extra, layout) });
  return editor.toBuffer();
}

/** Gives the cells of one of the user's columns the types that their file had, or that Excel gives those of CSV. */
function typerOf(column: string, tables: readonly Table[]): ((cell: Cell) => SheetCell) | undefined {
  const own = tables.filter(({ columns }) => columns.includes(column));
  if (own.some(({ roles }) => roles.text === column)) return undefined;
  const isUntyped = own.some((table) => table.isUntyped);
  const format = new Map(own.flatMap((table) => table.formats ?? [])).get(column);
  return (cell) => {
    if (typeof cell === "number") return withFormat(cell, format);
    if (typeof cell !== "string") return cell;
    if (ERROR_VALUE.test(cell)) return { error: cell };
    const date = serialOf(cell);
    if (date) return format && /[ydhs]/i.test(format) ? { ...date, format } : date;
    const [number, decimals] = (isUntyped && PLAIN_NUMBER.exec(cell)) || [];
    // Excel keeps 15 digits.
    if (!number || number.replace(/\D/g, "").length > 15) return cell;
    const zeros = decimals?.endsWith("0") ? `0.${"0".repeat(decimals.length)}` : undefined;
    return withFormat(Number(number), zeros);
  };
}

/** Without a format, Excel shows a phone number as 1.38E+10. */
function withFormat(value: number, format?: string): SheetCell {
  return format || (Number.isInteger(value) && Math.abs(value) >= 1e10)
    ? { value, format: format ?? "0" }
    : value;
}

/** Text too long for one cell continues in added columns beside it, so nothing is lost. */
function spillLongCells({ columns, rows }: Omit<Sheet, "name">, layout: Layout): Omit<Sheet, "name"> {
  const spans = columns.map((_, i) => rows.reduce((most, row) => Math.max(most, cut(row[i]).length), 1));
  const spilled = columns.filter((_, i) => spans[i] > 1);
  if (spilled.length === 0) return { columns, rows };

  checkSheetSize(rows.length, sum(spans));
  notify(layout, "files.longCells", { columns: spilled });
  const spread = <T>(column: number, piece: (n: number) => T) =>
    Array.from({ length: spans[column] }, (_, n) => piece(n));
  return {
    columns: columns.flatMap((name, i) => spread(i, (n) => (n === 0 ? name : `${name} (${n + 1})`))),
    rows: rows.map((row) => row.map(cut).flatMap((pieces, i) => spread(i, (n) => pieces[n] ?? null))),
  };
}

function cut(cell: SheetCell): SheetCell[] {
  if (typeof cell !== "string") return [cell];
  const pieces: string[] = [];
  for (let start = 0, end = 0; start < cell.length; start = end) {
    end = start + CELL_LENGTH;
    if ((cell.codePointAt(end - 1) ?? 0) > 0xffff) end--;
    pieces.push(cell.slice(start, end));
  }
  return pieces;
}
