import type { Analysis } from "../topics/analysis.ts";
import { namesIn } from "../topics/views/column-list.ts";
import { columnOf } from "../topics/views/columns.ts";
import type { GroupedTopics } from "../topics/views/groups.ts";
import { categoriesOf } from "../topics/views/statistics/column.ts";
import type { Trends } from "../topics/views/time/trends.ts";
import type { ReportColumn, ReportData } from "./data.ts";

interface Chosen {
  readonly trends?: Trends;
  readonly groups?: GroupedTopics;
  readonly reportField?: string | readonly string[];
}

/** What groups are called if they came as values, from no column. */
const UNNAMED = "group";

/** The periods, and the columns that the user chose, for the documents at some indices. */
export function gatherColumns(
  analysis: Analysis,
  indices: readonly number[],
  { trends, groups, reportField }: Chosen,
): Pick<ReportData, "trends" | "groups" | "columns" | "measures"> {
  const inRows = (places: readonly number[]) => indices.map((index) => places[index]);
  const columns = new Map<string, ReportColumn>();
  function include(option: string, wanted: string): string {
    const { name, cells } = columnOf(analysis, option, wanted);
    const categories = categoriesOf(cells);
    if (!columns.has(name)) columns.set(name, { name, ...categories, places: inRows(categories.places) });
    return name;
  }

  if (groups?.by !== undefined) include("groups", groups.by);
  else if (groups) {
    const labels = groups.groups.map(({ label }) => label);
    columns.set(UNNAMED, { name: UNNAMED, labels, places: inRows(groups.places) });
  }
  const within = trends?.by === undefined ? undefined : include("trends", trends.by);
  const measures = namesIn(analysis.settings.measure).map((name) => include("measure", name));
  for (const name of namesIn(reportField)) include("reportField", name);
  return {
    columns: [...columns.values()],
    measures: [...new Set(measures)],
    groups: groups && { name: groups.by ?? UNNAMED, words: groups.topics.map(({ words }) => words) },
    trends: trends && {
      period: trends.period,
      labels: trends.periods.map(({ label }) => label),
      places: inRows(trends.places),
      words: trends.topics.map(({ words }) => words),
      within,
    },
  };
}
