/** The views that the command line and the server work out after a fit or an edit. */
import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { OptionError } from "../../core/options.ts";
import { notify, type RunOptions } from "../../core/run.ts";
import type { InputDocument, ReadOptions } from "../../io/documents.ts";
import type { Analysis } from "../analysis.ts";
import type { CodeQuality } from "../coding/quality.ts";
import { excludedBy } from "../where.ts";
import { namesIn } from "./column-list.ts";
import { columnOf, type Table } from "./columns.ts";
import type { TopicEvaluation } from "./evaluation/evaluate.ts";
import { groupingOf } from "./grouping.ts";
import { type GroupedTopics, topicsByGroup } from "./groups.ts";
import { overallMeasures } from "./measures.ts";
import { countedRows } from "./members.ts";
import type { TopicParent } from "./parents.ts";
import type { Measure } from "./statistics/means.ts";
import { timelineOf } from "./time/timeline.ts";
import { type Trends, topicsOverTime, trendOptions } from "./time/trends.ts";
import type { TopicBranch } from "./tree.ts";

const field = (description: string) => z.string().min(1).optional().meta({ title: "field", description });
const fields = (description: string) =>
  z.array(z.string().min(1)).optional().meta({ title: "field", description });

export const analysisFlags = trendOptions
  .pick({ period: true, dateOrder: true, globalTuning: true, evolutionTuning: true })
  .extend({
    by: field("compare the topics across this column's values, and judge trends within them"),
    measure: fields("a column of numbers, such as a rating, to sum up for each topic"),
    reportField: fields("another column for the report to filter and compare by"),
    evaluate: z.boolean().default(false).describe("measure the topics' coherence and diversity"),
    labelField: field("also measure their agreement with this column"),
  });

/** What is worked out from the topics. */
export interface Analyses {
  readonly tree?: TopicBranch;
  /** Present where the topics are many. */
  readonly parents?: TopicParent[];
  /** Over all the documents. */
  readonly measures?: Readonly<Record<string, Measure>>;
  readonly trends?: Trends;
  readonly groups?: GroupedTopics;
  readonly evaluation?: TopicEvaluation;
  /** It takes several fits, so it is there only where the caller adds it. */
  readonly codeQuality?: CodeQuality;
}

/** Checks what the flags ask of the documents before any fitting, and returns the fit's options with the work to do. */
export function planAnalyses<
  Flags extends z.input<typeof analysisFlags> & RunOptions & { where?: string | readonly string[] },
>(documents: readonly InputDocument[], flags: Flags, reading: ReadOptions) {
  const { period, dateOrder, globalTuning, evolutionTuning, ...rest } = flags;
  const { by, reportField = [], evaluate, labelField, ...options } = rest;
  const { signal, onNote } = flags;
  const wantsTrends = Boolean(period ?? dateOrder ?? reading.dateField);
  const all: Table = { inputs: documents, excluded: excludedBy(namesIn(flags.where), documents) };
  // If no row is left, the fit says why.
  const hasRows = countedRows(all).length > 0;
  if (hasRows && wantsTrends) timelineOf(all, { period, dateOrder });
  if (hasRows && by !== undefined) groupingOf(all, by);
  if (labelField !== undefined) columnOf(all, "labelField", labelField);
  for (const name of reportField) columnOf(all, "reportField", name);

  /** A column that is only named like a date, and holds something else, must not stop the main job. */
  async function trendsOf(analysis: Analysis): Promise<Trends | undefined> {
    if (!wantsTrends && documents.every(({ date }) => date === undefined)) return undefined;
    try {
      const tuning = { globalTuning, evolutionTuning, signal, onNote };
      return await topicsOverTime(analysis, { period, dateOrder, by, ...tuning });
    } catch (error) {
      if (wantsTrends || error instanceof OptionError || !(error instanceof InputError)) throw error;
      notify(flags, "views.noTrends", { reason: error.data });
      return undefined;
    }
  }

  async function analyze(analysis: Analysis): Promise<Analyses> {
    const [{ topicTree }, { parentsOf }] = await Promise.all([import("./tree.ts"), import("./parents.ts")]);
    const tree = await topicTree(analysis);
    const groups =
      by === undefined ? undefined : await topicsByGroup(analysis, by, { globalTuning, signal, onNote });
    const labels = labelField === undefined ? undefined : columnOf(analysis, "labelField", labelField).cells;
    return {
      tree,
      parents: parentsOf(analysis.topics, tree),
      measures: overallMeasures(analysis),
      trends: await trendsOf(analysis),
      groups,
      evaluation:
        evaluate || labels
          ? (await import("./evaluation/evaluate.ts")).evaluateTopics(analysis, { labels })
          : undefined,
    };
  }
  return { analyze, options };
}
