/** Reads the cells of a sheet. */
import { Parser } from "htmlparser2";
import { format as show } from "numfmt";
import { LIMITS } from "../../core/limits.ts";
import { checkCount } from "../sources/size-checks.ts";
import { HEADER_ROWS } from "../tables/header.ts";
import { cellText, exactNumber, isBlank } from "../tables/table.ts";
import { dateWriter, serialOf } from "./dates.ts";
import { type Attributes, columnNumber } from "./workbook.ts";

/** What a workbook's sheets share. */
export interface Book {
  readonly name: string;
  readonly strings: readonly string[];
  /** By style. */
  readonly formats: readonly string[];
  readonly is1904: boolean;
}

interface Row {
  readonly line: number;
  readonly cells: unknown[];
  readonly shown?: string[];
  mergedFrom?: number;
}

/** Calls `onClose` at the end of each element, with the value or string that has been met since the last cell or item. */
function scan(
  xml: string,
  onOpen: (name: string, attributes: Attributes) => void,
  onValue: (value: string) => void,
) {
  let [value, isValue, isPhonetic] = ["", false, false];
  const onopentag = (name: string, attributes: Attributes) => {
    isValue = name === "v" || (name === "t" && !isPhonetic);
    isPhonetic ||= name === "rPh";
    onOpen(name, attributes);
  };
  const ontext = (text: string) => {
    if (isValue) value += text;
  };
  const onclosetag = (name: string) => {
    isValue = false;
    isPhonetic &&= name !== "rPh";
    if (name !== "c" && name !== "si") return;
    // XML reads every line ending as LF. Excel writes what XML cannot hold as _x001B_.
    onValue(
      value.replace(/\r\n?|_x([\da-f]{4})_/gi, (_, code = "a") =>
        String.fromCharCode(Number.parseInt(code, 16)),
      ),
    );
    value = "";
  };
  new Parser({ onopentag, ontext, onclosetag }, { xmlMode: true }).end(xml);
}

export function readStrings(xml: string): string[] {
  const strings: string[] = [];
  scan(
    xml,
    () => {},
    (string) => strings.push(string),
  );
  return strings;
}

/** The rows that hold something, all as wide as the sheet, and the first number format in each column. */
export function readSheet(xml: string, { name, strings, formats, is1904 }: Book) {
  if (!xml.slice(-1000).includes("</worksheet>")) throw new Error("a sheet is cut short");
  const readers = formats.map((format) => numberReader(format, is1904));
  const [rows, columnFormats, merges] = [[] as Row[], [] as string[], [] as string[]];
  let [line, column, width, cell] = [0, 0, 0, {} as Attributes];

  function onOpen(tag: string, attributes: Attributes): void {
    if (tag === "c") [cell, column] = [attributes, attributes.r ? columnNumber(attributes.r) : column + 1];
    if (tag === "mergeCell") merges.push(attributes.ref ?? "");
    if (tag !== "row") return;
    [line, column] = [Number(attributes.r) || line + 1, 0];
    checkCount(line, LIMITS.sheetRows + 1, "rows", name);
  }

  function onValue(raw: string): void {
    const { t: type = "n", s: style = "0" } = cell;
    const serial =
      type === "d" ? serialOf(raw, is1904)?.value : type === "n" && raw !== "" ? Number(raw) : undefined;
    const format = formats[Number(style)] ?? "General";
    const isNumber =
      serial !== undefined && Number.isFinite(serial) && (type === "n" || format !== "General");
    const value = isNumber
      ? (readers[Number(style)]?.(serial) ?? (/^-?\d+$/.test(raw) ? exactNumber(raw) : serial))
      : type === "s"
        ? strings[Number.parseInt(raw, 10)]
        : type === "b"
          ? /1|true/i.test(raw)
          : raw;
    if (value === "" || value === undefined) return;
    width = Math.max(width, column);
    checkCount(line * width, LIMITS.values, "cells", name);
    if (rows.at(-1)?.line !== line)
      rows.push({ line, cells: [], shown: rows.length < 2 * HEADER_ROWS ? [] : undefined });
    const { cells, shown } = rows[rows.length - 1];
    cells[column - 1] = value;
    const isFormatted = isNumber && !/^(?:general|@)$/i.test(format);
    if (isFormatted) columnFormats[column - 1] ??= format;
    if (shown)
      shown[column - 1] = isFormatted
        ? show(format, serial + (is1904 && readers[+style] ? 1462 : 0), { throws: false })
        : cellText(value);
  }

  scan(xml, onOpen, onValue);
  const filled = rows.filter(({ cells }) => !cells.every(isBlank));
  fillMerged(filled, merges, name);
  const widened = <T>(cells: T[]) => Array.from({ length: width }, (_, i) => cells[i]);
  const top = filled
    .slice(0, HEADER_ROWS)
    .map((row) => ({ ...row, cells: widened(row.cells), shown: widened(row.shown ?? []) }));
  return { top, rows: filled, formats: columnFormats };
}

/** Excel keeps the id 007 as 7 with the format "000". */
function numberReader(format: string, is1904: boolean): ((number: number) => unknown) | undefined {
  return /^0{2,30}$/.test(format) ? (number) => show(format, number) : dateWriter(format, is1904);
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
