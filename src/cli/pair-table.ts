/** Reads a table of pairs, whose cells are the ids of documents or else the texts themselves. */
import { basename, extname } from "node:path";
import { InputError } from "../core/errors.ts";
import { OptionError } from "../core/options.ts";
import type { InputDocument, ReadContext, ReadOptions } from "../io/documents.ts";
import { nameOf } from "../io/sources/bytes.ts";
import { readColumns } from "../io/tables/columns.ts";
import type { Fields } from "../io/tables/table.ts";
import { textFlag } from "./flags.ts";
import {
  findColumns,
  type Headings,
  holdsMostly,
  keyOf,
  labelOf,
  USUAL_HEADINGS,
  withHeader,
} from "./pair-columns.ts";

export const pairFlags = {
  docs: textFlag("input", "the documents that the pairs name by id"),
  pairs: textFlag("file", "a table with two ids, or two texts, in each row"),
  pairFields: textFlag("a,b[,label]", "its columns, if their names are unusual"),
};

export interface PairRow {
  readonly a: { id: string | number; title?: string; text: string };
  readonly b: PairRow["a"];
  /** Only when asked for. */
  readonly label: boolean;
  /** The row's other columns. */
  readonly fields: Fields;
}

interface Wanted {
  /** Without them, the cells are the texts. */
  readonly documents?: readonly InputDocument[];
  readonly pairFields?: string;
  readonly needsLabels?: boolean;
}

const isLikeText = (cell: unknown) =>
  /\S\s+\S+\s+\S|\p{sc=Han}[\s\S]{7}/u.test(keyOf(cell)) && !/\.\w{2,4}$/.test(keyOf(cell));

/** "doc17" and "doc203" have one shape. */
const shapeOf = (cell: unknown) => keyOf(cell).replace(/\d+/g, "0");

export async function readPairs(
  file: string,
  wanted: Wanted,
  reading: ReadOptions & ReadContext,
): Promise<PairRow[]> {
  const name = nameOf(file);
  const byId = wanted.documents && indexOf(wanted.documents);
  const shapes = new Set(Array.from(byId?.keys() ?? [], shapeOf));
  const isArticle = byId ? (cell: unknown) => byId.has(keyOf(cell)) : isLikeText;
  const headings = wanted.pairFields === undefined ? USUAL_HEADINGS : headingsOf(wanted.pairFields);
  // The other reading flags describe the documents. Only the ids can tell a header from a first pair.
  const { signal, onNote, encoding } = reading;
  const unnamed = await readColumns([file], headings, { signal, onNote, encoding, header: false });
  if (unnamed.names.length === 0) throw new InputError("pairTable.notTable", { file: name });
  const table = withHeader(unnamed, headings, byId ? (cell) => shapes.has(shapeOf(cell)) : isLikeText);
  if (table.records.length === 0) throw new InputError("pairTable.none", { file: name });

  const { sides, label = "" } = findColumns(table, headings, isArticle);
  if (!sides || (wanted.needsLabels && !label)) {
    throw new InputError("pairTable.noColumns", {
      file: name,
      hasSides: Boolean(sides),
      needsLabels: Boolean(wanted.needsLabels),
      columns: [...table.names],
    });
  }
  if (!byId && !sides.some((column) => holdsMostly(table, column, isLikeText)))
    throw new OptionError("docs", "pairTable.needsDocs", { file: name });

  return table.records.map((record, index) => {
    const place = { pair: index + 1, file: name };
    const [a, b] = sides.map((column) => {
      const cell = record[column];
      if (keyOf(cell) === "") throw new InputError("pairTable.emptyCell", { ...place, column });
      return byId ? documentNamed(keyOf(cell), byId, place) : { id: String(cell), text: String(cell) };
    });
    const isMatch = wanted.needsLabels ? labelOf(record[label]) : false;
    if (isMatch === undefined)
      throw new InputError("pairTable.oddLabel", { ...place, label: keyOf(record[label]) });
    const fields = Object.fromEntries(Object.entries(record).filter(([column]) => !sides.includes(column)));
    return { a, b, label: isMatch, fields };
  });
}

function headingsOf(pairFields: string): Headings {
  const [a, b = "", label] = pairFields.split(/[,，]/).map((field) => field.trim());
  return { a: [a], b: [b], label: label ? [label] : USUAL_HEADINGS.label };
}

/** A document that is a whole file also goes by the file's name, with or without its extension. */
function indexOf(documents: readonly InputDocument[]): Map<string, InputDocument[]> {
  const byId = new Map<string, InputDocument[]>();
  for (const document of documents) {
    const id = keyOf(document.id);
    const isFile = Object.keys(document.fields).length === 0;
    for (const key of new Set(isFile ? [id, basename(id), basename(id, extname(id))] : [id])) {
      if (!byId.has(key)) byId.set(key, []);
      byId.get(key)?.push(document);
    }
  }
  return byId;
}

function documentNamed(
  id: string,
  byId: ReadonlyMap<string, InputDocument[]>,
  place: { pair: number; file: string },
): InputDocument {
  const [first, ...others] = byId.get(id) ?? [];
  if (!first) {
    throw new InputError("pairTable.unknownId", { ...place, id, ids: [...byId.keys()] });
  }
  if (others.every(({ title, text }) => title === first.title && text === first.text)) return first;
  throw new InputError("pairTable.sharedId", { ...place, id, count: others.length + 1 });
}
