import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { notify, type RunOptions } from "../../core/run.ts";
import { cellsOf, columnOf, type Table } from "./columns.ts";
import { categoriesOf, groupsIn, looksLikeIds, MOST_GROUPS, OTHERS } from "./statistics/column.ts";

export type GroupValue = string | number | boolean | null | undefined;

/** The name of a column, or else a value for each document. */
export type GroupBy = string | readonly GroupValue[];

export const groupBy = z.custom<GroupBy>(
  (value) => typeof value === "string" || Array.isArray(value),
  "expected a column's name or an array",
);

/** Sorts the documents into groups. One with a blank value is in none. */
export function groupingOf(table: Table, by: GroupBy, run: Pick<RunOptions, "onNote"> = {}) {
  const { name, cells } = typeof by === "string" ? columnOf(table, "by", by) : givenColumn(table, by);
  const categories = categoriesOf(cells);
  const { length: values } = categories.labels;
  if (values === 0) throw new InputError("views.noGroups", { column: name });
  if (looksLikeIds(categories)) throw new InputError("views.groupsAreIds", { column: name, values });
  const { labels, places } = groupsIn(categories);
  if (values > MOST_GROUPS)
    notify(run, "views.groupsJoined", { most: MOST_GROUPS, joined: values - MOST_GROUPS + 1, as: OTHERS });
  return { name, labels, places, count: labels.length };
}

function givenColumn(table: Table, values: readonly GroupValue[]) {
  if (!Array.isArray(values) || values.length !== table.inputs.length)
    throw new InputError("views.groupCount", { documents: table.inputs.length });
  const index = values.findIndex((value) => typeof value === "object" && value !== null);
  if (index >= 0) throw new InputError("views.nestedGroup", { index });
  return { name: undefined, cells: cellsOf(table, values) };
}
