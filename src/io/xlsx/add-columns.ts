/** Writes further columns into the user's own sheet, so that their formats, formulas and links stay as they are. */
import type { Table } from "../tables/table.ts";
import { checkSheetSize } from "../writers/grid.ts";
import { escapeText, type Sheet, type WorkbookEditor, widthsXml } from "./editor.ts";
import { columnLetters, columnNumber, openWorkbook, readPart, relationsOf } from "./workbook.ts";

interface Addition extends Omit<Sheet, "name"> {
  /** The row of the sheet that each row goes into. */
  readonly lines: readonly number[];
  /** The new name of each of the sheet's columns that would clash with ours. */
  readonly renamed: ReadonlyMap<string, string>;
}

type Place = NonNullable<Table["sheet"]>;

export function addColumns(editor: WorkbookEditor, sheet: Place, addition: Addition): void {
  const { columns, rows, lines, renamed } = addition;
  const path = openWorkbook(editor.parts).sheets.find(({ name }) => name === sheet.name)?.path ?? "";
  const xml = readPart(editor.parts, path);
  // A merged cell may reach beyond the last value, and would hide ours.
  let first = sheet.columns.length + 1;
  for (const [, letters, line] of xml.matchAll(/<mergeCell ref="\w+:([A-Z]+)(\d+)/g))
    if (Number(line) >= sheet.headerRow) first = Math.max(first, columnNumber(letters) + 1);
  const last = first + columns.length - 1;
  checkSheetSize(0, last);
  const added = new Map(lines.map((line, i) => [line, rows[i]])).set(sheet.headerRow, columns);

  let line = 0;
  function withOurCells(row: string): string {
    line = Number(attributeOf(row, "r")) || line + 1;
    const [ours, end] = [added.get(line), row.indexOf("</row>")];
    if (!ours || end < 0) return row;
    const [opening, ...own] = row.slice(0, end).split(/(?=<c[\s/>])/);
    let [before, after, column, style] = [opening.replace(/ spans="[^"]*"/, ""), "", 0, 0];
    for (const cell of own) {
      column = columnNumber(attributeOf(cell, "r")) || column + 1;
      // Beyond the table there are only empty cells that have a format.
      if (column > last) after += cell;
      if (column >= first) continue;
      if (line === sheet.headerRow) style = Number(attributeOf(cell, "s"));
      const heading = line === sheet.headerRow && renamed.get(sheet.columns[column - 1]);
      before += heading ? editor.cellsXml([heading], line, column, style) : cell;
    }
    return before + editor.cellsXml(ours, line, first, style) + after + row.slice(end);
  }

  /** A filter that stopped short of our columns would sort the rows away from their labels. */
  const widened = (part: string) =>
    part.replace(/(<(?:dimension|autoFilter|table)\s[^<>]*?\bref="\w+:)([A-Z]+)/g, (whole, start, end) =>
      columnNumber(end) < last ? start + columnLetters(last) : whole,
    );
  const [head, ...pieces] = xml.split(/(?=<row[\s>])/);
  editor.write(
    path,
    widened(withWidths(head, first, widthsXml(addition, first)) + pieces.map(withOurCells).join("")),
  );

  // A range that is formatted as a table has a filter and a list of headings of its own.
  for (const table of relationsOf(editor.parts, path).filter(({ type }) => type === "table")) {
    const part = readPart(editor.parts, table.path);
    if (!new RegExp(` ref="\\D+${sheet.headerRow}:${columnLetters(first - 1)}\\d`).test(part)) continue;
    const free = Math.max(...Array.from(part.matchAll(/ id="(\d+)/g), ([, id]) => Number(id))) + 1;
    const rename = (name: string) => escapeText(renamed.get(name) ?? "") || name;
    editor.write(table.path, widened(part).replace(/(?<=<tableColumn\s[^<>]*\bname=")[^"]*/g, rename));
    for (const [i, name] of columns.entries())
      editor.append(table.path, "tableColumns", `<tableColumn id="${free + i}" name="${escapeText(name)}"/>`);
  }
}

function attributeOf(element: string, name: "r" | "s"): string {
  return (name === "r" ? /^[^>]*?\sr=["'](\w+)/ : /^[^>]*?\ss=["'](\d+)/).exec(element)?.[1] ?? "";
}

/** Ranges of columns may not overlap, so those that reach ours are cut short. */
function withWidths(head: string, first: number, widths: string): string {
  if (!head.includes("</cols>"))
    return head.replace(/(?:<cols ?\/>\s*)?<sheetData/, `<cols>${widths}</cols><sheetData`);
  const cutShort = (range: string) =>
    Number(/min="(\d+)/.exec(range)?.[1]) >= first
      ? ""
      : range.replace(/(?<=max=")\d+/, (max) => `${Math.min(+max, first - 1)}`);
  return head.replace(/<col\s[^<>]*>(?:<\/col>)?/g, cutShort).replace("</cols>", `${widths}</cols>`);
}
