/** An xlsx file is a zip of XML parts. We keep the parts as they are, so that what we do not understand survives. */
import { posix } from "node:path";
import { Parser } from "htmlparser2";
import { getFormatFromId } from "numfmt";
import type { Archive } from "../sources/zip.ts";

export type Attributes = Readonly<Record<string, string>>;

/** Every element of a small part, with the name of its parent. */
export function elementsOf(xml: string) {
  const elements: { name: string; parent?: string; attributes: Attributes }[] = [];
  const path: string[] = [];
  const onopentag = (name: string, attributes: Attributes) => {
    elements.push({ name, parent: path.at(-1), attributes });
    path.push(name);
  };
  new Parser({ onopentag, onclosetag: () => path.pop() }, { xmlMode: true }).end(xml);
  return elements;
}

/** The text of a part. Some writers put a prefix on every tag, as in `<x:row>`; it is taken off. */
export function readPart(parts: Archive, path = ""): string {
  const xml = parts.get(path)?.toString() ?? "";
  const prefix = /<(?:(\w+):)?\w/.exec(xml)?.[1];
  if (!prefix) return xml;
  return xml.replace(new RegExp(`(?<=</?)${prefix}:`, "g"), "").replaceAll(`xmlns:${prefix}=`, "xmlns=");
}

export const relationsPath = (path: string) => path.replace(/[^/]*$/, "_rels/$&.rels");

/** The parts that a part refers to. `type` is such as "worksheet" or "styles". */
export function relationsOf(parts: Archive, path: string) {
  return elementsOf(readPart(parts, relationsPath(path))).map(
    ({ attributes: { Id, Type = "", Target = "" } }) => ({
      id: Id,
      type: posix.basename(Type),
      path: posix.resolve("/", posix.dirname(path), Target).slice(1),
    }),
  );
}

export function openWorkbook(parts: Archive) {
  const path = relationsOf(parts, "").find(({ type }) => type === "officeDocument")?.path;
  if (!path || !parts.has(path)) throw new Error("it has no workbook");
  const [elements, relations] = [elementsOf(readPart(parts, path)), relationsOf(parts, path)];
  const pathOf = (type: string) => relations.find((relation) => relation.type === type)?.path;
  const sheets = elements
    .filter(({ name }) => name === "sheet")
    .map(({ attributes }) => {
      const [, id] = Object.entries(attributes).find(([key]) => key.endsWith(":id")) ?? [];
      const { type, path = "" } = relations.find((relation) => relation.id === id) ?? {};
      const { name = "", state = "visible", sheetId } = attributes;
      return { name, id: Number(sheetId), path, isShown: state === "visible" && type === "worksheet" };
    });
  const is1904 = elements.some(({ attributes }) => /^(?:1|true)$/.test(attributes.date1904));
  return { path, sheets, is1904, stylesPath: pathOf("styles"), stringsPath: pathOf("sharedStrings") };
}

/** The number format of each style of cell. */
export function formatsOf(styles: string): string[] {
  const elements = elementsOf(styles);
  const within = (list: string) =>
    elements.flatMap(({ parent, attributes }) => (parent === list ? [attributes] : []));
  const custom = new Map(within("numFmts").map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  return within("cellXfs").map(
    ({ numFmtId = "0" }) => custom.get(numFmtId) ?? builtInFormat(Number(numFmtId)),
  );
}

/** The two usual formats of a date follow the reader's country. */
function builtInFormat(id: number): string {
  return id === 14 ? "yyyy-mm-dd" : id === 22 ? "yyyy-mm-dd hh:mm" : getFormatFromId(id);
}

/** 28 for "AB7". */
export function columnNumber(reference: string): number {
  let number = 0;
  for (let at = 0; reference.charCodeAt(at) > 64; at++)
    number = 26 * number + (reference.charCodeAt(at) & 31);
  return number;
}

export function columnLetters(number: number): string {
  return number > 0
    ? columnLetters(Math.floor((number - 1) / 26)) + String.fromCharCode(65 + ((number - 1) % 26))
    : "";
}
