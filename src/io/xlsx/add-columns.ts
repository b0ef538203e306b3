/** Writes further columns into the user's own sheet, so that their formats, formulas and links stay as they are. */
import type { Table } from "../tables/table.ts";
import { columnXml, escapeText, type Sheet, type WorkbookEditor } from "./editor.ts";
import { columnLetters, columnNumber, elementsOf, openWorkbook, readPart, relationsOf } from "./workbook.ts";

interface Addition extends Omit<Sheet, "name"> {
  /** The row of the sheet that each row goes into. */
  readonly lines: readonly number[];
  /** The new name of each of the sheet's columns that would clash with ours. */
  readonly renamed: ReadonlyMap<string, string>;
}

export function addColumns(
  editor: WorkbookEditor,
  sheet: NonNullable<Table["sheet"]>,
  addition: Addition,
): void {
  const { columns, rows, lines, renamed } = addition;
  const path = openWorkbook(editor.parts).sheets.find(({ name }) => name === sheet.name)?.path ?? "";
  const [first, last] = [sheet.columns.length + 1, sheet.columns.length + columns.length];
  const added = new Map(lines.map((line, i) => [line, rows[i]])).set(sheet.headerRow, columns);

  function withCells(row: string, line: number): string {
    const ours = added.get(line);
    const end = row.indexOf("</row>");
    if (!ours || end < 0) return row;
    const [opening, ...own] = row.slice(0, end).split(/(?=<c[\s/>])/);
    let [before, after, column, style] = ["", "", 0, 0];
    for (const cell of own) {
      column = columnNumber(attributeOf(cell, "r")) || column + 1;
      if (column >= first) {
        // Beyond the table there are only empty cells that have a format.
        if (column > last) after += cell;
        continue;
      }
      if (line === sheet.headerRow) style = Number(attributeOf(cell, "s"));
      const heading = line === sheet.headerRow && renamed.get(sheet.columns[column - 1]);
      before += heading ? editor.cellsXml([heading], line, column, style) : cell;
    }
    return (
      opening.replace(/ spans="[^"]*"/, "") +
      before +
      editor.cellsXml(ours, line, first, style) +
      after +
      row.slice(end)
    );
  }

  /** A filter that stopped short of our columns would sort the rows away from their labels. */
  const widened = (xml: string) =>
    xml.replace(
      new RegExp(
        `(?<=<(?:dimension|autoFilter|table)\\s[^<>]*ref="\\w+:)${columnLetters(first - 1)}(?=\\d)`,
        "g",
      ),
      columnLetters(last),
    );

  editor.edit(path, (xml) => {
    const [head, ...pieces] = xml.split(/(?=<row[\s>])/);
    let line = 0;
    const body = pieces.map((row) => {
      line = Number(attributeOf(row, "r")) || line + 1;
      return withCells(row, line);
    });
    const widths = columns.map((column, i) =>
      columnXml(
        first + i,
        column,
        rows.slice(0, 100).map((row) => row[i]),
      ),
    );
    return (
      widened(withWidths(head, first, widths.join(""))) +
      body.slice(0, -1).join("") +
      widened(body.at(-1) ?? "")
    );
  });

  for (const table of relationsOf(editor.parts, path).filter(({ type }) => type === "table")) {
    const xml = readPart(editor.parts, table.path);
    const [{ attributes }, ...elements] = elementsOf(xml);
    if (!new RegExp(`^\\D+${sheet.headerRow}:${columnLetters(first - 1)}\\d`).test(attributes.ref)) continue;
    const headings = elements.filter(({ name }) => name === "tableColumn").map((column) => column.attributes);
    const free = Math.max(...headings.map(({ id }) => Number(id))) + 1;
    const rename = (name: string) => escapeText(renamed.get(name) ?? "") || name;
    editor.edit(table.path, () => widened(xml).replace(/(?<=<tableColumn\s[^<>]*\bname=")[^"]*/g, rename));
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
