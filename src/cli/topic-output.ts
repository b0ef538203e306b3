import { resolve } from "node:path";
import { z } from "zod";
import { sum } from "../core/arrays.ts";
import { OptionError } from "../core/options.ts";
import { type RunOptions, runOf } from "../core/run.ts";
import { writeText } from "../io/writers/output.ts";
import type { Analysis } from "../topics/analysis.ts";
import { codeQuality } from "../topics/coding/quality.ts";
import type { TopicModel } from "../topics/model.ts";
import type { Topics } from "../topics/source.ts";
import type { Analyses, analysisFlags } from "../topics/views/analyses.ts";
import { resultsOf } from "../topics/views/results.ts";
import { textFlag } from "./flags.ts";
import type { Output, Presentation } from "./present.ts";
import type { topicTables } from "./topic-views.ts";

export const reportFlags = z.strictObject({
  report: textFlag("file.html", "write a page for exploring the topics"),
  reportLanguage: z.enum(["en", "zh"]).optional().describe("of the report (default: that of the topics)"),
});

type Flags = z.input<typeof reportFlags> & z.input<typeof analysisFlags>;

/** Refuses, before the work starts, what was asked for but would be shown nowhere. */
export function checkShown(flags: Flags, { out, format }: Output): void {
  const { report } = flags;
  const reported = report ? [] : (["by", "period", "measure"] as const);
  const unseen = (["evaluate", "labelField", ...reported] as const).find((flag) => flags[flag]);
  if (unseen && (format === "csv" || format === "jsonl"))
    throw new OptionError(unseen, "topics.notInRows", { format });
  for (const flag of ["reportLanguage", "reportField"] as const)
    if (flags[flag] && !report) throw new OptionError(flag, "topics.needsOption", { other: "report" });
  if (report && out && resolve(report) === resolve(out)) throw new OptionError("report", "topics.sameAsOut");
}

type Showing = z.input<typeof reportFlags> &
  Pick<Flags, "reportField"> &
  RunOptions & { readonly title?: string };

/** Writes the report, if one is wanted, and gives the rest for the chosen format. */
export async function showAnalysis(
  analysis: Analysis,
  views: Analyses,
  showing: Showing,
): Promise<Presentation> {
  const analyses = { ...views, codeQuality: await codeQuality(analysis, runOf(showing)) };
  await writeReport(analysis, analyses, showing);
  const counted = analysis.documents.filter(({ excluded }) => !excluded);
  const tally = {
    documents: counted.length,
    unassigned: counted.filter(({ topic }) => topic < 0).length,
    excluded: analysis.excluded?.length,
  };
  return {
    ...resultsOf(analysis, analyses, showing),
    forReading: () => tablesOf(analysis.topics, tally, analyses),
  };
}

/** The same for a model on its own, which has its topics and their tree to show. */
export async function showModel(model: TopicModel, showing: Showing): Promise<Presentation> {
  const { topicTree } = await import("../topics/views/tree.ts");
  const { parentsOf } = await import("../topics/views/parents.ts");
  const { topics } = model;
  const tree = await topicTree(model);
  const analyses = { tree, parents: parentsOf(topics, tree) };
  await writeReport(model, analyses, showing);
  const tally = { documents: sum(topics.map(({ size }) => size)) };
  return {
    overview: { topics, ...analyses },
    results: [],
    forReading: () => tablesOf(topics, tally, analyses),
  };
}

async function writeReport(source: Topics, { trends, groups }: Analyses, showing: Showing): Promise<void> {
  const { report, reportLanguage: language, reportField, title } = showing;
  if (!report) return;
  const { topicReport } = await import("../report/report.ts");
  const page = await topicReport(source, { title, language, trends, groups, reportField, ...runOf(showing) });
  await writeText([page], report);
}

/** Loads the layout of tables only if one is printed. */
export async function* tablesOf(...shown: Parameters<typeof topicTables>): AsyncGenerator<string> {
  yield* (await import("./topic-views.ts")).topicTables(...shown);
}
