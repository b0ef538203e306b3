/** The user's own codes: from a codebook, a partly coded column, or lists of seed words. */
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { OptionError } from "../../core/options.ts";
import { notify, type RunOptions } from "../../core/run.ts";
import { columnNames, columnOf, type Table } from "../views/columns.ts";

export interface Code {
  /** A list of seed words has none, and its topic is named like any other. */
  readonly name?: string;
  /** A text with one of these words gets the code. */
  readonly words: readonly string[];
  readonly description?: string;
}

export const MOST_CODES = 1000;

export const splitWords = (list: string) => list.split(/[,，、;；|\n]/).flatMap((word) => word.trim() || []);

const name = z.string().trim().min(1, "expected a code's name");
const entry = z.strictObject({
  name,
  words: z.union([z.string(), z.array(z.string())]).optional(),
  description: z.string().optional(),
});

export const codebookOption = z
  .array(z.union([name, entry], "expected a name, or { name, words?, description? }"))
  .min(1)
  .max(MOST_CODES);

export type CodebookEntry = z.input<typeof entry>;

/** The usual headings of a codebook's columns, best first. */
export const CODEBOOK_COLUMNS = {
  name: "name code label category topic theme 名称 名稱 编码 編碼 类别 類別 分类 分類 标签 標籤 主题 主題".split(
    " ",
  ),
  words: "words keywords terms 关键词 關鍵詞 关键字 關鍵字 词语 詞語".split(" "),
  description: "description definition 描述 说明 說明 定义 定義".split(" "),
};

/** The entries of a codebook that was read as a table. A table of one column is a list of names. */
export function codebookOf(rows: readonly Readonly<Record<string, unknown>>[]): CodebookEntry[] {
  const table = { inputs: rows.map((fields) => ({ text: "", fields })) };
  const columns = columnNames(table.inputs);
  const cellsUnder = (headings: readonly string[]) => {
    const heading = headings.find((wanted) => columns.some((column) => folded(column) === wanted));
    return heading === undefined ? undefined : columnOf(table, "codebook", heading).cells;
  };
  const [words, descriptions] = [CODEBOOK_COLUMNS.words, CODEBOOK_COLUMNS.description].map(cellsUnder);
  const names = cellsUnder(columns.length === 1 ? [folded(columns[0])] : CODEBOOK_COLUMNS.name);
  if (!names) throw new OptionError("codebook", "coding.noNames", { columns });
  const first = columns.length === 1 && !isHeading(columns[0]) ? [{ name: columns[0], words: [] }] : [];
  const entries = names.flatMap((cell, row) => {
    // A list in JSON has come through as its text.
    const listed = splitWords(words?.[row].replace(/^\[|\]$|"/g, "") ?? "");
    const description = descriptions?.[row].trim() || undefined;
    if (cell.trim()) return { name: cell.trim(), words: listed, description };
    if (listed.length > 0 || description)
      throw new OptionError("codebook", "coding.unnamed", { row: row + 1 });
    return [];
  });
  return [...first, ...entries];
}

/** A bare list has no heading, so its reader took the first name for one, or made one up. */
function isHeading(cell: string): boolean {
  const words = folded(cell)
    .split(/[\s_]+/)
    .map((word) => word.replace(/ies$/, "y").replace(/s$/, ""));
  return /^(?:text|column_1)$/.test(cell) || words.every((word) => CODEBOOK_COLUMNS.name.includes(word));
}

/** Names that differ only in case, width or spacing are one name. */
export const folded = (text: string) => text.normalize("NFKC").trim().replace(/\s+/g, " ").toLowerCase();

export interface Coding {
  readonly codebook: readonly Code[];
  /** The codes that each document has already, by their places in the codebook. */
  readonly given: readonly (readonly number[])[];
}

interface CodingOptions extends Pick<RunOptions, "onNote"> {
  readonly codebook?: z.output<typeof codebookOption>;
  readonly codeField?: string;
  readonly seedWords?: readonly (readonly string[])[];
}

export function codingOf(table: Table, options: CodingOptions): Coding | undefined {
  const { codebook: entries = [], codeField, seedWords = [] } = options;
  const codebook = entries.map(toCode);
  const places = new Map<string, number>();
  for (const [place, { name = "" }] of codebook.entries()) {
    if (places.has(folded(name))) throw new OptionError("codebook", "coding.repeated", { code: name });
    places.set(folded(name), place);
  }

  const column = codeField === undefined ? undefined : columnOf(table, "codeField", codeField);
  const placeOf = (name: string) => {
    if (!places.has(folded(name))) places.set(folded(name), codebook.push({ name, words: [] }) - 1);
    return places.get(folded(name)) ?? -1;
  };
  const given = (column?.cells ?? []).map((cell) => [...new Set(namesIn(cell, places).map(placeOf))]);
  if (column && codebook.length === 0)
    throw new OptionError("codeField", "coding.noCodes", { column: column.name });
  if (column && codebook.length > MOST_CODES)
    throw new InputError("coding.tooMany", { column: column.name, count: codebook.length, most: MOST_CODES });
  const added = entries.length > 0 ? codebook.slice(entries.length).map(({ name = "" }) => name) : [];
  if (added.length > 0) notify(options, "coding.added", { codes: added });

  codebook.push(...seedWords.map((words) => ({ words })));
  return codebook.length > 0 ? { codebook, given } : undefined;
}

function toCode(given: z.output<typeof codebookOption>[number]): Code {
  const {
    name,
    words = [],
    description,
  } = typeof given === "string" ? ({ name: given } as CodebookEntry) : given;
  return {
    name,
    words: typeof words === "string" ? splitWords(words) : words,
    ...(description && { description }),
  };
}

/** A cell's codes are parted by semicolons, unless one code has that very name. JSON may hold a list. */
function namesIn(cell: string, known: ReadonlyMap<string, number>): string[] {
  if (known.has(folded(cell))) return [cell];
  const listed = /^\[(?:"[^"\\]*",?)*\]$/.test(cell) ? cell.slice(1, -1).split(/",?/) : cell.split(/[;；]/);
  return listed.flatMap((name) => name.trim() || []);
}

/** What a code says of itself, to be read like a document. */
export const textOfCode = ({ name, words, description }: Code) =>
  [name?.replaceAll("_", " "), ...words, description].filter(Boolean).join(". ");
