import type { Results } from "../../io/writers/results.ts";
import type { Analysis } from "../analysis.ts";
import { recordsOf } from "../records.ts";
import type { Analyses } from "./analyses.ts";
import { assignmentRows } from "./assignment-rows.ts";
import { sheetsOf } from "./sheets.ts";

/** An analysis and its views, ready to be written as JSON, labelled rows or a workbook, which lists the `options`. */
export function resultsOf(analysis: Analysis, analyses: Analyses, options?: object): Results {
  const { topics, documents, inputs } = analysis;
  const { trends, groups } = analyses;
  return {
    // Each document's own row already has its date and its group.
    overview: {
      topics,
      ...analyses,
      trends: trends && { ...trends, places: undefined },
      groups: groups && { ...groups, places: undefined },
    },
    results: assignmentRows(topics, documents, recordsOf(inputs)),
    sheets: sheetsOf(analysis, analyses, options),
  };
}
