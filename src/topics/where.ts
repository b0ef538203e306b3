/** Conditions such as `rating<3`, which choose the rows to analyse. */
import { range } from "../core/arrays.ts";
import { OptionError } from "../core/options.ts";
import { CALENDAR } from "../text/dates/calendar.ts";
import { readDates } from "../text/dates/column.ts";
import { readWritten } from "../text/dates/written.ts";
import type { Document } from "../text/document.ts";
import { columnOf } from "./views/columns.ts";
import { categoriesOf, readNumbers } from "./views/statistics/column.ts";

const CONDITION = /^(.+?)\s*(!=|<>|<=|>=|==?|<|>)\s*(.*)$/s;

/** Whether an operator accepts a difference between a cell and the value. NaN stands for cells that are unlike it. */
const ACCEPTS: Record<string, (difference: number) => boolean> = {
  "=": (difference) => difference === 0,
  "!=": (difference) => difference !== 0,
  "<": (difference) => difference < 0,
  ">": (difference) => difference > 0,
  "<=": (difference) => difference <= 0,
  ">=": (difference) => difference >= 0,
};
const SYNONYMS: Record<string, string> = { "==": "=", "<>": "!=" };

/** The rows that fail a condition. Several values that one column is to equal are alternatives. */
export function excludedBy(conditions: readonly string[], inputs: readonly Document[]): number[] {
  const groups = new Map<string | number, boolean[][]>();
  for (const [at, condition] of conditions.entries()) {
    const { column, operator, accepted } = test(condition, inputs);
    const key = operator === "=" ? column : at;
    groups.set(key, [...(groups.get(key) ?? []), accepted]);
  }
  const all = [...groups.values()];
  return range(inputs.length).filter((row) => !all.every((any) => any.some((accepted) => accepted[row])));
}

function test(condition: string, inputs: readonly Document[]) {
  const [, field, sign, written] = CONDITION.exec(condition.normalize("NFKC").trim()) ?? [];
  if (!field) throw new OptionError("where", "topics.notCondition", { condition });
  const [operator, value] = [SYNONYMS[sign] ?? sign, written.replace(/^(["'])(.*)\1$/s, "$2")];
  const { name: column, cells } = columnOf({ inputs }, "where", field);

  const ordered = numberDifferences(cells, value) ?? dateDifferences(cells, value);
  if (!ordered && /[<>]/.test(operator))
    throw new OptionError("where", "topics.notComparable", { condition, column });
  const wanted = fold(value);
  const accepted = cells.map((cell, row) =>
    ACCEPTS[operator](fold(cell) === wanted ? 0 : (ordered?.[row] ?? Number.NaN)),
  );
  if (accepted.includes(true)) return { column, operator, accepted };
  throw new OptionError("where", "topics.nothingMatches", {
    condition,
    values: [...categoriesOf(cells).labels],
  });
}

const fold = (text: string) => text.normalize("NFKC").trim().toLowerCase();

function numberDifferences(cells: readonly string[], value: string): number[] | undefined {
  const [[wanted], numbers] = [readNumbers([value]), readNumbers(cells)];
  // Long ids that differ would be the same number.
  if (wanted === null || !(Math.abs(wanted) <= Number.MAX_SAFE_INTEGER) || !numbers.some(Number.isFinite))
    return undefined;
  return numbers.map((number) => (number ?? Number.NaN) - wanted);
}

/** In periods as long as the value names, so that `date=2024-03` takes all of March. */
function dateDifferences(cells: readonly string[], value: string): number[] | undefined {
  const wanted = readWritten(value);
  if (!wanted || !("time" in wanted) || !cells.some((cell) => readWritten(cell))) return undefined;
  const { numberOf } = CALENDAR[wanted.precision];
  const dates = readDates(cells.map((date) => ({ text: "", date })));
  return dates.map((date) => (date ? numberOf(date.time) - numberOf(wanted.time) : Number.NaN));
}
