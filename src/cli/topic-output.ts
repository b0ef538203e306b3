import { resolve } from "node:path";
import { z } from "zod";
import { OptionError } from "../core/options.ts";
import { type RunOptions, runOf } from "../core/run.ts";
import { writeText } from "../io/writers/output.ts";
import type { Analysis } from "../topics/analysis.ts";
import { recordsOf } from "../topics/records.ts";
import type { Analyses, analysisFlags } from "../topics/views/analyses.ts";
import { assignmentRows } from "../topics/views/assignment-rows.ts";
import { textFlag } from "./flags.ts";
import type { Output, Presentation } from "./present.ts";
import { topicTables } from "./topic-views.ts";

export const reportFlags = z.strictObject({
  report: textFlag("file.html", "write a page for exploring the topics"),
  reportLanguage: z.enum(["en", "zh"]).optional().describe("of the report (default: that of the topics)"),
});

type Flags = z.input<typeof reportFlags> & z.input<typeof analysisFlags>;

/** Refuses, before the work starts, what was asked for but would be shown nowhere. */
export function checkShown(flags: Flags, { out, format }: Output): void {
  const { report, reportLanguage } = flags;
  const reported = report ? [] : (["by", "period"] as const);
  const unseen = (["evaluate", "labelField", ...reported] as const).find((flag) => flags[flag]);
  if (unseen && format !== "json" && format !== "table")
    throw new OptionError(unseen, "topics.notInRows", { format });
  if (reportLanguage && !report)
    throw new OptionError("reportLanguage", "topics.needsOption", { other: "report" });
  if (report && out && resolve(report) === resolve(out)) throw new OptionError("report", "topics.sameAsOut");
}

/** Writes the report, if one is wanted, and gives the rest for the chosen format. */
export async function showAnalysis(
  analysis: Analysis,
  analyses: Analyses,
  {
    report,
    reportLanguage: language,
    title,
    ...run
  }: z.input<typeof reportFlags> & RunOptions & { title?: string },
): Promise<Presentation> {
  const { topics, documents, inputs } = analysis;
  if (report) {
    const { topicReport } = await import("../report/report.ts");
    const { trends, groups } = analyses;
    await writeText(
      [await topicReport(analysis, { title, language, trends, groups, ...runOf(run) })],
      report,
    );
  }
  return {
    overview: { topics, ...analyses },
    results: assignmentRows(topics, documents, recordsOf(inputs)),
    forReading: () => topicTables(topics, inputs.length, analyses),
  };
}
