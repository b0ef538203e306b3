/** Finds the header of a table of pairs, and which columns hold the two articles and the label. */

import { findNamed } from "../io/tables/field-names.ts";
import { scoreIn } from "../io/tables/scores.ts";
import type { Fields } from "../io/tables/table.ts";

export type Headings = Readonly<Record<"a" | "b" | "label", readonly string[]>>;

interface Table {
  readonly names: readonly string[];
  readonly records: readonly Fields[];
}

type Test = (cell: unknown) => boolean;

const words = (list: string) => list.split(" ");
const STEMS = words(
  "id doc docid document article articleid text content sentence news 文章 文档 文本 编号 新闻",
);
const namesOf = (letter: string, digit: string, others: string) => [
  letter,
  `${letter}id`,
  ...STEMS.flatMap((stem) => [stem + digit, stem + letter, `${stem}${digit}id`, `${stem}${letter}id`]),
  ...words(others),
];

export const USUAL_HEADINGS: Headings = {
  a: namesOf("a", "1", "left leftid source sourceid first"),
  b: namesOf("b", "2", "right rightid target targetid second"),
  label: words(
    "label match same ismatch issame sameevent samestory isduplicate gold y 标签 標籤 是否匹配 是否相同",
  ),
};

const HEADER_ROWS = 20;

/** A spreadsheet or pandas may have turned the id 7 into " 7" or 7.0. */
export const keyOf = (cell: unknown) =>
  String(cell ?? "")
    .trim()
    .replace(/^(\d+)\.0$/, "$1");

export function labelOf(cell: unknown): boolean | undefined {
  const score = scoreIn(cell);
  return score === 1 ? true : score === 0 || score === -1 ? false : undefined;
}

const isLabel: Test = (cell) => labelOf(cell) !== undefined;

/** Names the columns of a table that was read without a header, unless its first row is a pair. */
export function withHeader(table: Table, headings: Headings, isLikeArticle: Test): Table {
  if (!table.names.every((name) => /^column_\d+$/.test(name))) return table;
  const cells = table.records.map((record) => table.names.map((name) => record[name] ?? ""));
  const spaced = table.names.length === 1 ? cells.map(([line]) => keyOf(line).split(/\s+/)) : [];
  const rows =
    spaced.length > 0 && spaced.every(({ length }) => length === spaced[0].length) ? spaced : cells;
  // A caption may stand above the header.
  const start = Math.max(
    0,
    rows.slice(0, HEADER_ROWS).findIndex((cells) => cells.filter(keyOf).length > 1),
  );
  const first = rows[start].map(keyOf);
  const isValue = (cell: string) => isLabel(cell) && !findNamed([cell], headings.label);
  const isUsual = findNamed(first, headings.a) && findNamed(first, headings.b);
  const isHeader = !first.some(isValue) && (isUsual || !first.some(isLikeArticle));
  const names = first.map((cell, at) =>
    isHeader && cell && first.indexOf(cell) === at ? cell : `column_${at + 1}`,
  );
  // Joining files leaves the header of each.
  const isRepeat = (cells: unknown[]) =>
    isHeader && cells.every((cell, at) => keyOf(cell) === first[at]) && !cells.every(isLikeArticle);
  const records = rows.slice(start + (isHeader ? 1 : 0)).filter((cells) => !isRepeat(cells));
  return {
    names,
    records: records.map((cells) => Object.fromEntries(names.map((name, at) => [name, cells[at]]))),
  };
}

export const holdsMostly = ({ records }: Table, column: string, test: Test) =>
  2 * records.filter((record) => test(record[column])).length >= records.length;

/** Columns go by their headings or else, where that leaves no doubt, by what they hold. */
export function findColumns(
  table: Table,
  headings: Headings,
  isArticle: Test,
): { sides?: string[]; label?: string } {
  const { names, records } = table;
  const exactly = (count: number, found: string[]) => (found.length === count ? found : undefined);
  const [a, b] = [findNamed(names, headings.a), findNamed(names, headings.b)];
  const free = names.filter((name) => name !== a && name !== b);
  const holdsLabels = (name: string) => records.every((record) => isLabel(record[name]));
  const mayGuessLabel = headings.label === USUAL_HEADINGS.label && names.length > 2;
  const label =
    findNamed(free, headings.label) ??
    (mayGuessLabel ? exactly(1, free.filter(holdsLabels))?.[0] : undefined);
  if (a && b) return { sides: [a, b], label };
  if (headings !== USUAL_HEADINGS) return { label };
  const rest = names.filter((name) => name !== label);
  return {
    sides:
      exactly(2, rest) ??
      exactly(
        2,
        rest.filter((name) => holdsMostly(table, name, isArticle)),
      ),
    label,
  };
}
