import { LIMITS } from "../../core/limits.ts";
import { checkCount } from "../sources/size-checks.ts";
import type { Parts } from "../sources/zip.ts";

const PLACED = /<(?:\w+:)?(c|row)\s[^<>]*?\br=["']([A-Za-z]*)([^"'<>]*)[^<>]*>/g;
const STYLED_INTEGER = /<c (r="\w+" s="(\d+)")(?: t="n")?><v>(\d+)<\/v>/g;
const REMEDY = "Delete any stray cell far from the table, or save the sheet as CSV.";

/** The parser fills the rectangle from A1 to a sheet's farthest value, however few cells hold one. */
export function checkExtents(parts: Parts, name: string): void {
  let cells = 0;
  for (const part of parts.values()) {
    let [rows, columns] = [0, 1];
    for (const [tag, element, letters, number] of part.toString("latin1").matchAll(PLACED)) {
      checkCount(Number(number) || 0, LIMITS.sheetRows + 1, `A sheet of ${name}`, "rows", REMEDY);
      if (element === "row" || tag.endsWith("/>")) continue;
      rows = Math.max(rows, Number(number) || 0);
      columns = Math.max(columns, columnNumber(letters));
    }
    cells += rows * columns;
    checkCount(cells, LIMITS.values, name, "cells, empty ones included", REMEDY);
  }
}

function columnNumber(letters: string): number {
  let number = 0;
  for (const letter of letters) number = 26 * number + Number.parseInt(letter, 36) - 9;
  return number;
}

/** Excel keeps the id 007 as 7 with the format "000", which the parser ignores. Such cells become text. */
export function keepLeadingZeros(parts: Parts): void {
  const widths = paddedWidths(parts.get("xl/styles.xml")?.toString() ?? "");
  if (!widths.some(Boolean)) return;
  for (const [path, part] of parts) {
    if (!path.startsWith("xl/worksheets/")) continue;
    const xml = part
      .toString("latin1")
      .replace(STYLED_INTEGER, (cell, attributes: string, style: string, digits: string) => {
        const width = widths[Number(style)];
        return width ? `<c ${attributes} t="str"><v>${digits.padStart(width, "0")}</v>` : cell;
      });
    parts.set(path, Buffer.from(xml, "latin1"));
  }
}

/** For each style of cell, how many digits it shows, if its format is all zeros. */
function paddedWidths(styles: string): (number | undefined)[] {
  const formatOf = (tag: string) => /numFmtId="(\d+)"/.exec(tag)?.[1];
  const widths = new Map(
    Array.from(styles.matchAll(/<numFmt [^<>]*>/g), ([tag]) => [
      formatOf(tag),
      /formatCode="(0{2,30})"/.exec(tag)?.[1].length,
    ]),
  );
  const cellStyles = styles.slice(styles.indexOf("<cellXfs"), styles.indexOf("</cellXfs>"));
  return Array.from(cellStyles.matchAll(/<xf\b[^<>]*>/g), ([tag]) => widths.get(formatOf(tag)));
}
