/** Chooses the columns by their names and by what they hold, since a rating may be headed "review". */
import { sum } from "../../core/arrays.ts";
import { holdsDates } from "../../text/dates/column.ts";
import type { Source } from "../sources/source.ts";
import { findColumn, isSurelyText, usualColumns } from "./field-names.ts";
import { type Fields, isBlank, type Roles } from "./table.ts";

/** How many records the choice rests on. JSON records may leave keys out, so the first alone would not do. */
export const SAMPLE_RECORDS = 1000;
const [SAMPLE_TEXTS, SAMPLE_DATES] = [100, 40];
const SAMPLE_LENGTH = 300;
/** Mean words in a cell: more than a name or a category has, and more than a subject line has. */
const [PROSE_WORDS, LONG_WORDS] = [2.5, 10];
/** The columns that we add, which a labelled file brings back. */
const OURS = /^(?:input_)*(?:topic(?:_label|_\d+:.*)?|confidence|event(?:_label)?|keywords)$/;
/** Columns of many words that are not what the row's author wrote. */
const NOT_THE_TEXT = /reply|(?:name|address|agent)$|回[复覆]|名[称稱]|地址/i;
/** Addresses, codes and pieces of JSON are no words. */
const NOT_WORDS = /^[[{]".*|[!-~]*[\d_@/=][!-~]*/gs;
/** Two Chinese characters make about one word. */
const WORD =
  /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]{1,2}|\p{L}[\p{Ll}\p{Lu}\p{M}\p{sc=Hang}\p{sc=Arab}\p{sc=Hebr}\p{sc=Deva}'’.-]*/gu;
const NAMED_LIKE_A_DATE =
  /(?:^|[ _-])(?:date|timestamp|created|posted|submitted)|[ _](?:at|on)$|日期|时间|時間|月份/;
/** With a whole year and more, which rules out amounts, and versions such as 1.2.10. */
const WRITTEN_DATE = /^(?![\d.]{1,7}$|\d+$).*(?:(?:19|20)\d\d|\d[/-]\d\d?[/-]\d\d|[a-z]{3}-\d\d$|年)/i;
const BIRTHDAY = /birth|\bdob\b|出生|生日/i;

export function chooseRoles(
  columns: readonly string[],
  records: readonly Fields[],
  options: Source["options"],
): Roles {
  const cellsOf = (column: string) =>
    records.map((fields) => fields[column]).filter((cell) => !isBlank(cell));
  const named = (role: keyof Roles) => findColumn(columns, role, options);
  const [title, id] = [named("title"), named("id")];
  const others = columns.filter((column) => column !== id && !OURS.test(column));
  const date = (options.dateField ? undefined : chooseDate(others, cellsOf)) ?? named("date");

  const free = others.filter((column) => column !== date && !(options.titleField && column === title));
  const byContent =
    options.textField || options.headings
      ? undefined
      : chooseText(free, cellsOf, records.length < SAMPLE_RECORDS);
  const text = byContent ?? named("text") ?? title ?? (columns.length === 1 ? columns[0] : undefined);
  return {
    text,
    title: options.title === false || title === text ? undefined : title,
    id,
    date: date === text ? undefined : date,
  };
}

type CellsOf = (column: string) => readonly unknown[];

/** The column with a usual name, unless it is a rating, a flag or a subject line beside a column of prose. */
function chooseText(columns: readonly string[], cellsOf: CellsOf, isWhole: boolean): string | undefined {
  const usual = usualColumns(columns, "text");
  const measured = [...new Set([...usual, ...columns])].map((column) => ({
    column,
    ...measure(cellsOf(column)),
  }));
  const rivals = measured.filter(({ column, words }) => words >= PROSE_WORDS && !NOT_THE_TEXT.test(column));
  const [best] = rivals.sort((a, b) => b.wealth - a.wealth);
  const holdsItsOwn = ({ column, words, variety, wealth }: (typeof measured)[number]) => {
    // In a sorted table, the blanks may all come first.
    if (variety === 0 && !isWhole) return true;
    if (2 * wealth >= best.wealth || (words >= LONG_WORDS && variety > 0.5)) return true;
    return (
      isSurelyText(column) &&
      !isSurelyText(best.column) &&
      (words >= PROSE_WORDS || (words > 0 && variety > 0.5))
    );
  };
  return best && (measured.slice(0, usual.length).find(holdsItsOwn) ?? best).column;
}

/** `wealth` weighs the words that a column brings. A repeated cell counts once, and blanks little: few people comment. */
function measure(cells: readonly unknown[]) {
  const texts = sampleOf(cells, SAMPLE_TEXTS).map((cell) =>
    [cell]
      .flat()
      .filter((part) => typeof part === "string")
      .join(" "),
  );
  const distinct = [...new Set(texts)];
  const countWords = (text: string) =>
    text.slice(0, SAMPLE_LENGTH).replace(NOT_WORDS, " ").match(WORD)?.length ?? 0;
  const [total, count] = [sum(distinct.map(countWords)), texts.length || 1];
  return {
    words: total / (distinct.length || 1),
    variety: distinct.length / count,
    wealth: distinct.length === 1 && count > 2 ? 0 : (total / count) * Math.sqrt(cells.length),
  };
}

/** The best-named column that holds dates. A bare number could be anything, so it needs a name that suggests one. */
function chooseDate(columns: readonly string[], cellsOf: CellsOf): string | undefined {
  const isSuggestive = (column: string) =>
    NAMED_LIKE_A_DATE.test(column.replace(/(?<=[a-z])[A-Z]/g, " $&").toLowerCase());
  const suggested = new Set([...usualColumns(columns, "date"), ...columns.filter(isSuggestive)]);
  return [...new Set([...suggested, ...columns])].find((column) => {
    const cells = sampleOf(cellsOf(column), SAMPLE_DATES);
    const written = cells.filter((cell) => typeof cell === "string" && WRITTEN_DATE.test(cell.slice(0, 40)));
    return (
      (suggested.has(column) || written.length > cells.length / 2) &&
      !BIRTHDAY.test(column) &&
      holdsDates(cells)
    );
  });
}

function sampleOf(cells: readonly unknown[], most: number): readonly unknown[] {
  return cells.filter((_, i) => i % Math.ceil(cells.length / most) === 0);
}
