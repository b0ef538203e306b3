import { z } from "zod";
import { OptionError, parseOptions, runOptions } from "../core/options.ts";
import type { Analysis } from "../topics/analysis.ts";
import { analysisOf } from "../topics/source.ts";
import { topicTree } from "../topics/views/tree.ts";
import type { ReportData, ReportGroups, ReportTrends } from "./data.ts";
import { gatherDocuments, gatherTopics, languageOf } from "./gather.ts";
import { pageOf } from "./html.ts";

const hasLists =
  (...names: string[]) =>
  (value: unknown) =>
    names.every((name) => Array.isArray(Object(value)[name]));

const reportOptions = z.strictObject({
  /** The language that the page opens in; by default, that of the topics. */
  language: z.enum(["en", "zh"]).optional(),
  title: z.string().optional(),
  /** What `topicsOverTime` returned for the same result. */
  trends: z
    .custom<ReportTrends>(hasLists("periods", "topics"), "expected what topicsOverTime returns")
    .optional(),
  /** What `topicsByGroup` returned for the same result. */
  groups: z
    .custom<ReportGroups>(hasLists("groups", "topics"), "expected what topicsByGroup returns")
    .optional(),
  /** The most characters kept of each text. By default texts are cut only if the file would grow too large. */
  longestText: z.union([z.int().min(1), z.literal(Infinity)], "expected a whole number from 1").optional(),
  ...runOptions,
});

export type ReportOptions = z.input<typeof reportOptions>;

/** A page of HTML for exploring topics, which works offline and needs no other file. */
export async function topicReport(result: Analysis, options: ReportOptions = {}): Promise<string> {
  return pageOf(await reportData(analysisOf(result), options));
}

/** What the page shows. */
export async function reportData(result: Analysis, options: ReportOptions): Promise<ReportData> {
  const { language, title, trends, groups, longestText, ...run } = parseOptions(reportOptions, options);
  const topics = await gatherTopics(result);
  for (const [option, sliced] of Object.entries({ trends, groups })) {
    if (sliced?.topics.some(({ id }) => id >= topics.length))
      throw new OptionError(option, "has topics that this result lacks. Make both from the same result.");
  }

  const documents = await gatherDocuments(result, longestText, run);
  const { ids, total, shortened, longestText: length } = documents;
  if (ids.length < total)
    run.onNote?.(
      `The report's map, search and CSV cover a sample of ${ids.length} of the ${total} documents.`,
    );
  if (shortened.length > 0 && longestText === undefined)
    run.onNote?.(
      `To stay small, the report keeps the first ${length} characters of ${shortened.length} long texts.`,
    );

  const tree = await topicTree(result);
  return { title, language: language ?? languageOf(result), topics, documents, tree, trends, groups };
}
