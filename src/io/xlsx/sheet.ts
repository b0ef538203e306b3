import { LIMITS } from "../../core/limits.ts";
import { checkCount } from "../sources/size-checks.ts";
import { HEADER_ROWS } from "../tables/header.ts";
import { cellText, isBlank } from "../tables/table.ts";
import { type CellReader, scanCells } from "./cells.ts";
import { type Attributes, columnNumber } from "./workbook.ts";

interface Row {
  readonly line: number;
  readonly cells: unknown[];
  readonly shown?: string[];
  mergedFrom?: number;
}

/** The rows that hold something; the top ones again, as wide as the sheet; and each column's first number format. */
export function readSheet(xml: string, readCell: CellReader, name: string) {
  if (!xml.slice(-1000).includes("</worksheet>")) throw new Error("a sheet is cut short");
  const [all, formats, merges]: [Row[], string[], string[]] = [[], [], []];
  let [line, column, width, cell] = [0, 0, 0, {} as Attributes];

  function onOpen(tag: string, attributes: Attributes): void {
    if (tag === "c") [cell, column] = [attributes, attributes.r ? columnNumber(attributes.r) : column + 1];
    if (tag === "mergeCell") merges.push(attributes.ref ?? "");
    if (tag !== "row") return;
    [line, column] = [Number(attributes.r) || line + 1, 0];
    checkCount(line, LIMITS.sheetRows + 1, "rows", name);
  }

  function onValue(text: string): void {
    const { value, format, shown } = readCell(text, cell);
    if (value === "") return;
    width = Math.max(width, column);
    checkCount(width, LIMITS.columns, "columns", name);
    checkCount(line * width, LIMITS.values, "cells", name);
    if (all.at(-1)?.line !== line)
      all.push({ line, cells: [], shown: all.length < 2 * HEADER_ROWS ? [] : undefined });
    const row = all[all.length - 1];
    row.cells[column - 1] = value;
    if (row.shown) row.shown[column - 1] = shown?.() ?? cellText(value);
    if (format) formats[column - 1] ??= format;
  }

  scanCells(xml, { onOpen, onValue });
  const rows = all.filter(({ cells }) => !cells.every(isBlank));
  fillMerged(rows, merges, name);
  const widened = (cells: unknown[]) => Array.from({ length: width }, (_, i) => cells[i]);
  const top = rows
    .slice(0, HEADER_ROWS)
    .map((row) => ({ ...row, cells: widened(row.cells), shown: row.shown && widened(row.shown) }));
  return { top, rows, formats };
}

/** A cell merged down a column speaks for each of its rows, but is stored only in the first. */
function fillMerged(rows: readonly Row[], merges: readonly string[], name: string): void {
  const indexOf = new Map(merges.length > 0 ? rows.map(({ line }, index) => [line, index]) : []);
  let filled = 0;
  for (const range of merges) {
    const [first, last] = (range.match(/\d+/g) ?? []).map(Number);
    const [top, column] = [indexOf.get(first), columnNumber(range) - 1];
    if (top === undefined || isBlank(rows[top].cells[column])) continue;
    for (let index = top + 1; rows[index]?.line <= last; index++) {
      checkCount(++filled, LIMITS.values, "cells", name);
      const row = Object.assign(rows[index], { mergedFrom: first });
      row.cells[column] = rows[top].cells[column];
      if (row.shown) row.shown[column] = rows[top].shown?.[column] ?? "";
    }
  }
}
