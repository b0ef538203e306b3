/** Adds sheets and styles to a workbook, new or the user's, and leaves the rest of it byte for byte. */
import { escapeUTF8 } from "entities/escape";
import { format as show } from "numfmt";
import { type Archive, zip } from "../sources/zip.ts";
import type { Cell } from "../writers/csv-lines.ts";
import { columnLetters, elementsOf, openWorkbook, readPart, relationsPath } from "./workbook.ts";

export type SheetCell =
  Cell | { readonly value: number; readonly format: string } | { readonly error: string };

export interface Sheet {
  readonly name: string;
  readonly columns: readonly string[];
  readonly rows: readonly (readonly SheetCell[])[];
}

const SCHEMAS = "http://schemas.openxmlformats.org";
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const CONTENT_TYPES = "[Content_Types].xml";
const typeOf = (part: string) => `application/vnd.openxmlformats-officedocument.spreadsheetml.${part}+xml`;
const BLANK = {
  [CONTENT_TYPES]: `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Override PartName="/xl/workbook.xml" ContentType="${typeOf("sheet.main")}"/></Types>`,
  "_rels/.rels": `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"><Relationship Id="rId1" Type="${RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
  "xl/workbook.xml": `<workbook ${MAIN} xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews><sheets/></workbook>`,
  "xl/_rels/workbook.xml.rels": `<Relationships xmlns="${SCHEMAS}/package/2006/relationships"/>`,
};
const FONT = '<sz val="11"/><name val="Calibri"/>';
const STYLES = `<styleSheet ${MAIN}><fonts><font>${FONT}</font></fonts><fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders><border/></borders><cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf numFmtId="0" fontId="0" xfId="0"/></cellXfs><cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;
const FROZEN_HEADER =
  '<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>';
/** What XML cannot hold or would alter, and an underscore that would be taken for the start of an escape. */
const NEEDS_ESCAPE = /(?![\t\n])[\p{Cc}\p{Cs}\ufffe\uffff]|_(?=x[\da-fA-F]{4})/gu;
const FIRST_CUSTOM_FORMAT = 164;

export class WorkbookEditor {
  readonly #styles = new Map<string, number>();
  readonly #stylesPath: string;
  readonly parts: Archive;

  /** Without parts, the workbook is a new one. */
  constructor(parts?: Archive) {
    this.parts = parts ?? new Map(Object.entries(BLANK).map(([path, xml]) => [path, Buffer.from(xml)]));
    this.#stylesPath = openWorkbook(this.parts).stylesPath ?? this.#addPart("styles", "styles", STYLES).path;
    // Excel will not open an .xlsx file that has macros, or that says it is a template.
    for (const path of this.parts.keys()) if (path.includes("vbaProject")) this.parts.delete(path);
    for (const path of [CONTENT_TYPES, relationsPath(openWorkbook(this.parts).path)]) {
      const xml = readPart(this.parts, path).replace(/<[^<>]*vbaProject[^<>]*>/g, "");
      this.write(path, xml.replace(/application\/[\w.-]+\.main\+xml/, typeOf("sheet.main")));
    }
  }

  write(path: string, xml: string): void {
    this.parts.set(path, Buffer.from(xml));
  }

  addSheet({ name, columns, rows }: Sheet): void {
    const { path, sheets } = openWorkbook(this.parts);
    const taken = sheets.map((sheet) => sheet.name.toLowerCase());
    const base = name.replace(/[[\]:*?/\\\p{Cc}]/gu, " ").slice(0, 26);
    let free = base;
    for (let copy = 2; taken.includes(free.toLowerCase()); copy++) free = `${base} (${copy})`;

    const widths = columns.length > 0 ? `<cols>${widthsXml({ columns, rows })}</cols>` : "";
    const bold = this.#styleOf("bold");
    const lines = [columns, ...rows].map(
      (cells, i) => `<row r="${i + 1}">${this.cellsXml(cells, i + 1, 1, i ? 0 : bold)}</row>`,
    );
    const xml = `<worksheet ${MAIN}>${FROZEN_HEADER}${widths}<sheetData>${lines.join("")}</sheetData></worksheet>`;
    const { id } = this.#addPart("worksheet", "worksheets/sheet", xml);
    const number = Math.max(0, ...sheets.map((sheet) => sheet.id || 0)) + 1;
    this.append(
      path,
      "sheets",
      `<sheet xmlns:r="${RELATIONS}" name="${escapeUTF8(free)}" sheetId="${number}" r:id="${id}"/>`,
    );
  }

  /** Cells that stand side by side in a row, from the column `first`. */
  cellsXml(cells: readonly SheetCell[], line: number, first: number, style = 0): string {
    return cells.reduce<string>((xml, cell, i) => {
      if (cell === null || cell === "") return xml;
      const start = `${xml}<c r="${columnLetters(first + i)}${line}"${style ? ` s="${style}"` : ""}`;
      if (typeof cell === "string")
        return `${start} t="inlineStr"><is><t xml:space="preserve">${escapeText(cell)}</t></is></c>`;
      if (typeof cell === "boolean") return `${start} t="b"><v>${+cell}</v></c>`;
      if (typeof cell === "number") return Number.isFinite(cell) ? `${start}><v>${cell}</v></c>` : xml;
      if ("error" in cell) return `${start} t="e"><v>${cell.error}</v></c>`;
      return Number.isFinite(cell.value)
        ? `${start} s="${this.#styleOf(cell.format)}"><v>${cell.value}</v></c>`
        : xml;
    }, "");
  }

  /** Adds an element at the end of a list, and gives its place there. */
  append(path: string, list: string, element: string): number {
    const xml = readPart(this.parts, path);
    const count = elementsOf(xml).filter(({ parent }) => parent === list).length;
    const longer = xml
      .replace(new RegExp(`(<${list}\\b[^<>]*)/>`), `$1></${list}>`)
      .replace(new RegExp(`(<${list}\\b[^<>]* count=")\\d+`), (_, start) => start + (count + 1))
      .replace(`</${list}>`, (end) => element + end);
    this.write(path, longer);
    return count;
  }

  toBuffer(): Buffer {
    return zip(this.parts);
  }

  /** The style that has a number format, or is "bold". */
  #styleOf(format: string): number {
    if (!this.#styles.has(format)) {
      const setting =
        format === "bold"
          ? `numFmtId="0" fontId="${this.append(this.#stylesPath, "fonts", `<font><b/>${FONT}</font>`)}" applyFont="1"`
          : `numFmtId="${this.#addFormat(format)}" fontId="0" applyNumberFormat="1"`;
      this.#styles.set(format, this.append(this.#stylesPath, "cellXfs", `<xf ${setting} xfId="0"/>`));
    }
    return this.#styles.get(format) as number;
  }

  #addFormat(format: string): number {
    const styles = readPart(this.parts, this.#stylesPath);
    const ids = Array.from(styles.matchAll(/numFmtId="(\d+)"/g), ([, id]) => Number(id) + 1);
    const id = ids.reduce((a, b) => Math.max(a, b), FIRST_CUSTOM_FORMAT);
    if (!styles.includes("<numFmts"))
      this.write(this.#stylesPath, styles.replace(/<styleSheet[^<>]*>/, "$&<numFmts/>"));
    this.append(this.#stylesPath, "numFmts", `<numFmt numFmtId="${id}" formatCode="${escapeUTF8(format)}"/>`);
    return id;
  }

  #addPart(type: string, name: string, xml: string) {
    const book = openWorkbook(this.parts).path;
    const folder = book.replace(/[^/]*$/, "");
    let number = 1;
    while (this.parts.has(`${folder}${name}${number}.xml`)) number++;
    // Some readers look for the styles under their usual name alone.
    const target = type === "styles" ? "styles.xml" : `${name}${number}.xml`;
    const [id, path] = [`${type}${number}`, folder + target];
    this.write(path, `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>${xml}`);
    this.append(CONTENT_TYPES, "Types", `<Override PartName="/${path}" ContentType="${typeOf(type)}"/>`);
    const relation = `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${target}"/>`;
    this.append(relationsPath(book), "Relationships", relation);
    return { id, path };
  }
}

/** Makes columns wide enough for their first cells, since Excel shows a date that does not fit as ###. */
export function widthsXml({ columns, rows }: Omit<Sheet, "name">, first = 1): string {
  const lengthOf = (cell: SheetCell) => {
    if (typeof cell === "string") return cell.slice(0, 60).replace(/[\u2e80-\uffef]/g, "..").length;
    const isFormatted = cell && typeof cell === "object" && "format" in cell;
    return isFormatted ? show(cell.format, cell.value, { throws: false }).length : 0;
  };
  const sample = [columns, ...rows.slice(0, 100)];
  return columns.reduce((xml, _, i) => {
    const width = Math.min(60, 2 + Math.max(8, ...sample.map((cells) => lengthOf(cells[i]))));
    return `${xml}<col min="${first + i}" max="${first + i}" width="${width}" customWidth="1"/>`;
  }, "");
}

/** With Excel's own notation, `_x001B_`, for what XML cannot hold. */
export function escapeText(text: string): string {
  const escaped = (unit: string) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
  return escapeUTF8(text.replace(NEEDS_ESCAPE, escaped));
}
