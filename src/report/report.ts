import { z } from "zod";
import { InputError } from "../core/errors.ts";
import { OptionError, parseOptions, runOptions } from "../core/options.ts";
import { notify, runOf } from "../core/run.ts";
import type { Analysis } from "../topics/analysis.ts";
import { analysisOf, isAnalysis, modelOf, type Topics } from "../topics/source.ts";
import { columnList } from "../topics/views/column-list.ts";
import type { GroupedTopics } from "../topics/views/groups.ts";
import { parentsOf } from "../topics/views/parents.ts";
import type { Trends } from "../topics/views/time/trends.ts";
import { topicTree } from "../topics/views/tree.ts";
import type { ReportData } from "./data.ts";
import { gatherDocuments, gatherModel, gatherTopics, languageOf, rowsOf } from "./gather.ts";
import { gatherColumns } from "./gather-columns.ts";
import { pageOf } from "./html.ts";

const hasLists =
  (...names: string[]) =>
  (value: unknown) =>
    names.every((name) => Array.isArray(Object(value)[name]));

const reportOptions = z.strictObject({
  /** The language that the page opens in; by default, that of the topics. */
  language: z.enum(["en", "zh"]).optional(),
  title: z.string().optional(),
  /** What `topicsOverTime` returned for the same analysis. */
  trends: z
    .custom<Trends>(hasLists("periods", "topics", "places"), "expected what topicsOverTime returns")
    .optional(),
  /** What `topicsByGroup` returned for the same analysis. */
  groups: z
    .custom<GroupedTopics>(hasLists("groups", "topics", "places"), "expected what topicsByGroup returns")
    .optional(),
  /** Columns to filter and compare by, besides the groups and the measures. The page holds no other. */
  reportField: columnList.optional(),
  /** The most characters kept of each text. By default texts are cut only if the file would grow too large. */
  longestText: z.union([z.int().min(1), z.literal(Infinity)], "expected a whole number from 1").optional(),
  ...runOptions,
});

export type ReportOptions = z.input<typeof reportOptions>;
type Settings = z.output<typeof reportOptions>;

/** A page of HTML for exploring topics, which works offline and needs no other file. */
export async function topicReport(source: Topics, options: ReportOptions = {}): Promise<string> {
  return pageOf(await reportData(source, options));
}

/** What the page shows. */
export async function reportData(source: Topics, options: ReportOptions): Promise<ReportData> {
  const settings = parseOptions(reportOptions, options);
  const content = isAnalysis(source)
    ? await contentOfAnalysis(analysisOf(source), settings)
    : contentOfModel(source, settings);
  const tree = await topicTree(source);
  const { title, language = languageOf(source.topics) } = settings;
  return { title, language, tree, parents: parentsOf(source.topics, tree), ...content };
}

function contentOfModel(source: Topics, { trends, groups, reportField }: Settings) {
  const model = modelOf(source);
  if (trends ?? groups ?? reportField) throw new InputError("topics.needsDocuments");
  return { ...gatherModel(model), columns: [], measures: [] };
}

async function contentOfAnalysis(analysis: Analysis, settings: Settings) {
  const { trends, groups, longestText } = settings;
  for (const [option, sliced] of Object.entries({ trends, groups })) {
    if (!sliced) continue;
    if (sliced.topics.length !== analysis.topics.length || sliced.places.length !== analysis.inputs.length)
      throw new OptionError(option, "views.otherAnalysis");
  }
  const rows = rowsOf(analysis);
  const columns = gatherColumns(analysis, rows.all, settings);
  const topics = await gatherTopics(analysis, rows);
  const documents = await gatherDocuments(analysis, rows, longestText, runOf(settings));

  const { ids, total, shortened } = documents;
  if (ids.length < total) notify(settings, "views.reportSampled", { shown: ids.length, total });
  if (shortened.length > 0 && longestText === undefined)
    notify(settings, "views.reportShortened", { length: documents.longestText, texts: shortened.length });
  return { where: analysis.settings.where, topics, documents, ...columns };
}
