/** Chooses the columns by their names and by what they hold, since a rating may be headed "review". */
import { sum } from "../../core/arrays.ts";
import { holdsDates } from "../../text/dates/column.ts";
import type { Fields, Source } from "../sources/source.ts";
import { findColumn, isSurelyText, usualColumns } from "./field-names.ts";
import { isBlank, type Roles } from "./table.ts";

const SAMPLE_CELLS = 200;
const SAMPLE_LENGTH = 300;
/** Mean words in a cell: more than a name or a category has, and more than a subject line has. */
const [PROSE_WORDS, LONG_WORDS] = [2.5, 10];
/** The columns that we add, which a labelled file brings back. */
const OURS = /^(?:input_)*(?:topic|topic_label|confidence|event|event_label|keywords)(?:_\d+)?$/;
/** Addresses, codes and pieces of JSON are no words. */
const NOT_WORDS = /^[[{]".*|[!-~]*[\d_@/=][!-~]*/gs;
const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;
const NAMED_LIKE_A_DATE = /date|time|day|month|created|posted|submitted|_at$|日期|时间|時間|月份/i;
const BIRTHDAY = /birth|\bdob\b|出生|生日/i;

export function chooseRoles(
  columns: readonly string[],
  records: readonly Fields[],
  options: Source["options"],
): Roles {
  const step = Math.ceil(records.length / SAMPLE_CELLS);
  const cellsOf = (column: string) => {
    const filled = records.map((fields) => fields[column]).filter((cell) => !isBlank(cell));
    return {
      cells: filled.filter((_, i) => filled.length <= SAMPLE_CELLS || i % step === 0),
      share: filled.length / records.length,
    };
  };
  const named = (role: keyof Roles) => findColumn(columns, role, options);
  const [title, id] = [named("title"), named("id")];
  const date = options.dateField
    ? named("date")
    : (chooseDate(
        columns.filter((column) => column !== id),
        (column) => cellsOf(column).cells,
      ) ?? named("date"));

  const taken = [id, date, options.titleField && title];
  const free = columns.filter((column) => !taken.includes(column) && !OURS.test(column));
  const byContent =
    options.textField || options.headings
      ? undefined
      : chooseText(free, (column) => measure(cellsOf(column)));
  const text =
    byContent ??
    named("text") ??
    title ??
    (columns.length === 1
      ? columns[0]
      : free.length === 1 && columns.some((column) => OURS.test(column))
        ? free[0]
        : undefined);
  return {
    text,
    title: options.title === false || title === text ? undefined : title,
    id,
    date: date === text ? undefined : date,
  };
}

type Content = ReturnType<typeof measure>;

/** The column with a usual name, unless it is a rating, a flag or a subject line beside a column of prose. */
function chooseText(columns: readonly string[], contentOf: (column: string) => Content): string | undefined {
  const usual = usualColumns(columns, "text");
  const standsAlone = (column: string, { words, variety }: Content) =>
    isSurelyText(column)
      ? words >= PROSE_WORDS || (words > 0 && variety > 0.5)
      : words >= LONG_WORDS && variety > 0.5;
  if (usual.length > 0 && standsAlone(usual[0], contentOf(usual[0]))) return usual[0];

  const contents = new Map(columns.map((column) => [column, contentOf(column)]));
  const [best] = [...contents]
    .filter(([, { words }]) => words >= PROSE_WORDS)
    .sort(([, a], [, b]) => b.wealth - a.wealth);
  if (!best) return undefined;
  const holdsItsOwn = (column: string, content = contents.get(column) as Content) =>
    standsAlone(column, content) || 2 * content.wealth >= best[1].wealth;
  return usual.find((column) => holdsItsOwn(column)) ?? best[0];
}

/** `wealth` is the words that a row brings. A repeated cell counts once, and blanks count little: few people comment. */
function measure({ cells, share }: { cells: readonly unknown[]; share: number }) {
  const texts = cells.map((cell) =>
    [cell]
      .flat()
      .filter((part) => typeof part === "string")
      .join(" "),
  );
  const distinct = [...new Set(texts)];
  const total = sum(distinct.map(countWords));
  const count = Math.max(1, texts.length);
  return {
    words: total / Math.max(1, distinct.length),
    variety: distinct.length / count,
    wealth: (total / count) * Math.sqrt(share),
  };
}

function countWords(text: string): number {
  const words = text.slice(0, SAMPLE_LENGTH).replace(NOT_WORDS, " ");
  const spelled = words.replace(IDEOGRAPH, " ").match(/\p{L}[\p{L}\p{M}'’.-]*/gu)?.length ?? 0;
  return spelled + 0.6 * (words.match(IDEOGRAPH)?.length ?? 0);
}

/** The best-named column that holds dates. A bare number could be anything, so it needs a name that suggests one. */
function chooseDate(
  columns: readonly string[],
  cellsOf: (column: string) => readonly unknown[],
): string | undefined {
  const suggested = [
    ...usualColumns(columns, "date"),
    ...columns.filter((column) => NAMED_LIKE_A_DATE.test(column)),
  ];
  return [...new Set([...suggested, ...columns])].find((column) => {
    if (BIRTHDAY.test(column)) return false;
    const cells = cellsOf(column);
    const evidence = cells.filter(
      (cell) => typeof cell === "string" && (suggested.includes(column) ? true : isWrittenDate(cell)),
    );
    return (suggested.includes(column) || evidence.length > cells.length / 2) && holdsDates(cells);
  });
}

/** With a whole year and more, which rules out amounts, and versions such as 1.2.10. */
function isWrittenDate(cell: string): boolean {
  return Number.isNaN(Number(cell)) && /(?:19|20)\d\d|\d\/\d\d?\/\d\d|[a-z]{3}-\d\d$|年/i.test(cell);
}
