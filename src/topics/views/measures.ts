/** Columns of numbers, such as a rating, summed up for each topic, group or period. */
import { OptionError } from "../../core/options.ts";
import { idOf } from "../../text/document.ts";
import type { Analysis, Topic } from "../analysis.ts";
import { namesIn } from "./column-list.ts";
import { columnOf, type Table } from "./columns.ts";
import { countedRows, membersOf } from "./members.ts";
import { categoriesOf, readNumbers, valuesOf } from "./statistics/column.ts";
import { type Members, rowsIn, type Slices } from "./statistics/counts.ts";
import { compareMeans, type Measure, type Measures, measureOf } from "./statistics/means.ts";

type Measured = Table & Pick<Analysis, "settings">;

/** Each document's number in a column, or NaN. */
export function numbersOf(table: Table, name: string): Float64Array {
  const { cells } = columnOf(table, "measure", name);
  const categories = categoriesOf(cells);
  if (categories.numbers) return valuesOf(categories);
  const wordy = [...readNumbers(cells).entries()].filter(([, number]) => Number.isNaN(number));
  if (wordy.length === 0) throw new OptionError("measure", "views.noNumbers", { column: name });
  const [[row]] = wordy;
  const first = { id: idOf(table.inputs[row], row), value: cells[row] };
  throw new OptionError("measure", "views.notNumbers", { column: name, count: wordy.length, ...first });
}

/** Measures some sets of documents, each against the rest of `rows`. Empty if the analysis has no measure. */
function measureSets(analysis: Measured, rows: readonly number[], sets: Members): { measures?: Measures }[] {
  const names = namesIn(analysis.settings.measure);
  const columns = names.map((name) => compareMeans(numbersOf(analysis, name), rows, sets));
  return sets.map((_, set) =>
    names.length > 0
      ? { measures: Object.fromEntries(names.map((name, at) => [name, columns[at][set]])) }
      : {},
  );
}

/** Each measure over all the documents that count. Undefined if the analysis has none. */
export function overallMeasures(analysis: Measured): Readonly<Record<string, Measure>> | undefined {
  const names = namesIn(analysis.settings.measure);
  if (names.length === 0) return undefined;
  const rows = countedRows(analysis);
  return Object.fromEntries(names.map((name) => [name, measureOf(numbersOf(analysis, name), rows)]));
}

/** The measures of each period or group, against the others. */
export function measureSlices(analysis: Measured, slices: Slices): { measures?: Measures }[] {
  if (namesIn(analysis.settings.measure).length === 0) return [];
  const sets = rowsIn(slices, analysis.inputs.keys());
  return measureSets(analysis, sets.flat(), sets);
}

/** The topics with the measures that the settings name, and no others. */
export function measuredTopics(
  analysis: Measured & Pick<Analysis, "topics" | "assignments" | "passages">,
): Topic[] {
  const isMeasured = namesIn(analysis.settings.measure).length > 0;
  const measured = isMeasured ? measureSets(analysis, countedRows(analysis), membersOf(analysis)) : [];
  return analysis.topics.map(({ measures: _, ...topic }, id) => ({ ...topic, ...measured[id] }));
}
