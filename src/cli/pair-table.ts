/** Reads a table of pairs, whose cells are the ids of documents or else the texts themselves. */
import { basename, extname } from "node:path";
import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { OptionError } from "../core/options.ts";
import { nameOf } from "../io/bytes.ts";
import { readColumns } from "../io/columns.ts";
import type { InputDocument, ReadContext, ReadOptions } from "../io/documents.ts";
import { findNamed } from "../io/field-names.ts";
import { quoteAll } from "../io/messages.ts";
import type { Fields } from "../io/source.ts";

export const path = (title: string, description: string) =>
  z.string().min(1).optional().meta({ title, description });

export const pairFlags = {
  docs: path("input", "the documents that the pairs name by id"),
  pairs: path("file", "a table with two ids, or two texts, in each row"),
  pairFields: path("a,b[,label]", "its columns, if their names are unusual"),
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

const STEMS =
  "id doc docid document article articleid text content sentence news 文章 文档 文本 编号 新闻".split(" ");
const namesOf = (letter: string, digit: string, ...others: string[]) => [
  letter,
  `${letter}id`,
  ...STEMS.flatMap((stem) => [stem + digit, stem + letter, `${stem}${digit}id`, `${stem}${letter}id`]),
  ...others,
];
const USUAL_NAMES = {
  a: namesOf("a", "1", "left", "leftid", "source", "sourceid", "first"),
  b: namesOf("b", "2", "right", "rightid", "target", "targetid", "second"),
  label:
    "label match same ismatch issame sameevent samestory isduplicate gold y 标签 標籤 是否匹配 是否相同".split(
      " ",
    ),
};
const YES = /^(?:\+?1(?:\.0+)?|y|yes|t|true|same|match|positive|是|对|對|真|相同|匹配)$/i;
const NO =
  /^(?:0(?:\.0+)?|-1|n|no|f|false|different|no[ _-]?match|mismatch|negative|否|不是|错|錯|假|不同|不匹配)$/i;

/** A spreadsheet or pandas may have turned the id 7 into " 7" or 7.0. */
const keyOf = (cell: unknown) =>
  String(cell ?? "")
    .trim()
    .replace(/^(\d+)\.0$/, "$1");

function labelOf(cell: unknown): boolean | undefined {
  const text = keyOf(cell).normalize("NFKC");
  return YES.test(text) ? true : NO.test(text) ? false : undefined;
}

export async function readPairs(
  file: string,
  wanted: Wanted,
  reading: ReadOptions & ReadContext,
): Promise<PairRow[]> {
  const name = nameOf(file);
  const byId = wanted.documents && indexOf(wanted.documents);
  const isId = (cell: unknown) => byId?.has(keyOf(cell)) ?? false;
  const named = wanted.pairFields?.split(/[,，]/).map((field) => field.trim());
  const usual = named
    ? { a: [named[0]], b: named.slice(1, 2), label: named[2] ? [named[2]] : USUAL_NAMES.label }
    : USUAL_NAMES;
  // The other reading flags describe the documents. Only we can tell a header from a row of ids such as "a,b".
  const { signal, onNote, encoding } = reading;
  const table = await readColumns([file], usual, { signal, onNote, encoding, header: false });
  const { names, records } = withHeader(table, usual, (cell) => (byId ? isId(cell) : isLikeText(cell)));
  if (records.length === 0) throw new InputError(`${name} holds no pairs. Give each a row, with two ids.`);

  const holdsOnly = (test: (cell: unknown) => boolean) => (column: string) =>
    records.every((row) => test(row[column]));
  const holdsMostly = (test: (cell: unknown) => boolean) => (column: string) =>
    2 * records.filter((row) => test(row[column])).length >= records.length;
  const only = (found: string[], count: number) => (found.length === count ? found : undefined);
  const [a, b] = [findNamed(names, usual.a), findNamed(names, usual.b)];
  const free = names.filter((column) => column !== a && column !== b);
  const canGuessLabel = !named?.[2] && names.length > 2;
  const label =
    findNamed(free, usual.label) ??
    (canGuessLabel ? only(free.filter(holdsOnly((cell) => labelOf(cell) !== undefined)), 1)?.[0] : undefined);
  const rest = names.filter((column) => column !== label);
  const sides =
    a && b
      ? [a, b]
      : named
        ? undefined
        : (only(rest, 2) ?? only(rest.filter(holdsMostly(byId ? isId : isLikeText)), 2));
  if (!sides || (wanted.needsLabels && !label)) {
    throw new InputError(
      `Found no ${sides ? "column of labels" : "two columns of articles"} in ${name}. ` +
        `Give --pair-fields a,b${wanted.needsLabels ? ",label" : ""} from: ${quoteAll(names)}.`,
    );
  }
  if (!byId && !sides.some(holdsMostly(isLikeText)))
    throw new OptionError("docs", `is needed, since ${name} holds ids, not texts.`);

  return records.map((record, index) => {
    const place = `Pair ${index + 1} of ${name}`;
    const [a, b] = sides.map((column) => {
      const cell = record[column];
      if (keyOf(cell) === "")
        throw new InputError(
          `${place} has nothing under ${quoteAll([column])}. Fill it in or remove the row.`,
        );
      return byId ? documentNamed(keyOf(cell), byId, place) : { id: String(cell), text: String(cell) };
    });
    const isMatch = wanted.needsLabels && labelOf(record[label as string]);
    if (wanted.needsLabels && isMatch === undefined)
      throw new InputError(
        `${place} has the label ${quoteAll([keyOf(record[label as string])])}. Use 1 or 0, yes or no, true or false, 是 or 否.`,
      );
    const fields = Object.fromEntries(Object.entries(record).filter(([column]) => !sides.includes(column)));
    return { a, b, label: isMatch === true, fields };
  });
}

const isLikeText = (cell: unknown) =>
  /\S\s+\S+\s+\S|\p{sc=Han}[\s\S]{7}/u.test(keyOf(cell)) && !/\.\w{2,4}$/.test(keyOf(cell));

/** Names the columns of a table that was read without a header, unless its first row is a pair. */
function withHeader(
  table: { names: readonly string[]; records: readonly Fields[] },
  usual: Readonly<Record<"a" | "b", readonly string[]>>,
  isArticle: (cell: unknown) => boolean,
) {
  const { names, records } = table;
  if (!names.every((name) => /^column_\d+$/.test(name))) return table;
  const top = records.slice(0, 20).map((record) => names.map((name) => keyOf(record[name])));
  const isPair = (cells: string[]) => cells.some((cell) => isArticle(cell) || labelOf(cell) !== undefined);
  const isUsual = (cells: string[]) =>
    findNamed(cells, usual.a) &&
    findNamed(cells, usual.b) &&
    !cells.some((cell) => cell !== "y" && labelOf(cell) !== undefined);
  // A caption may stand above the header, but no pair.
  const index = top.findIndex((cells) => isUsual(cells) || isPair(cells) || cells.filter(Boolean).length > 1);
  if (index < 0 || !(isUsual(top[index]) || !isPair(top[index])))
    return { names, records: records.slice(Math.max(0, index)) };
  const headings = top[index].map((cell, at) => (cell && top[index].indexOf(cell) === at ? cell : names[at]));
  const renamed = (record: Fields) =>
    Object.fromEntries(names.map((name, at) => [headings[at], record[name] ?? ""]));
  return { names: headings, records: records.slice(index + 1).map(renamed) };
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

function documentNamed(id: string, byId: ReadonlyMap<string, InputDocument[]>, place: string): InputDocument {
  const [first, ...others] = byId.get(id) ?? [];
  if (!first) {
    throw new InputError(
      `${place} names ${quoteAll([id])}, which is no document's id. Their ids are ${quoteAll([...byId.keys()], 3)}; ` +
        "--id-field chooses another column.",
    );
  }
  if (others.every(({ title, text }) => title === first.title && text === first.text)) return first;
  throw new InputError(
    `${place} names ${quoteAll([id])}, the id of ${others.length + 1} different documents. Give each its own.`,
  );
}
