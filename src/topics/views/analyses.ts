import { z } from "zod";
import { InputError } from "../../core/errors.ts";
import { OptionError } from "../../core/options.ts";
import type { RunOptions } from "../../core/run.ts";
import type { InputDocument, ReadOptions } from "../../io/documents.ts";
import { quoteAll } from "../../io/messages.ts";
import { findColumn } from "../../io/tables/field-names.ts";
import type { Analysis } from "../analysis.ts";
import type { TopicEvaluation } from "./evaluation/evaluate.ts";
import { checkGroups, type GroupedTopics, topicsByGroup } from "./time/by-group.ts";
import { checkDates, type TrendOptions, type Trends, topicsOverTime, trendOptions } from "./time/trends.ts";
import type { TopicBranch } from "./tree.ts";

const field = (description: string) => z.string().min(1).optional().meta({ title: "field", description });

export const analysisFlags = trendOptions
  .pick({ period: true, dateOrder: true, globalTuning: true, evolutionTuning: true })
  .extend({
    by: field("compare the topics across this column's values"),
    evaluate: z.boolean().default(false).describe("measure the topics' coherence and diversity"),
    labelField: field("also measure their agreement with this column"),
  });

/** What is worked out from the topics, as it stands in JSON output. */
export interface Analyses {
  readonly tree?: TopicBranch;
  readonly trends?: Trends;
  readonly groups?: GroupedTopics;
  readonly evaluation?: TopicEvaluation;
}

/** Checks what the flags ask of the documents before any fitting, and returns the other options with the work to do. */
export function planAnalyses<Flags extends z.input<typeof analysisFlags> & RunOptions>(
  documents: readonly InputDocument[],
  flags: Flags,
  reading: ReadOptions,
) {
  const { period, dateOrder, globalTuning, evolutionTuning, by, evaluate, labelField, ...options } = flags;
  const { signal, onNote } = flags;
  const timing = { period, dateOrder, globalTuning, evolutionTuning, signal, onNote };
  const hasTrends = canFollowDates(documents, timing, Boolean(period ?? dateOrder ?? reading.dateField));
  const groups = by === undefined ? undefined : columnOf(documents, "by", by);
  const labels = labelField === undefined ? undefined : columnOf(documents, "labelField", labelField);
  if (groups) checkGroups(groups);

  async function analyze(result: Analysis): Promise<Analyses> {
    const [{ topicTree }, { evaluateTopics }] = await Promise.all([
      import("./tree.ts"),
      import("./evaluation/evaluate.ts"),
    ]);
    return {
      tree: await topicTree(result),
      trends: hasTrends ? await topicsOverTime(result, timing) : undefined,
      groups: groups && (await topicsByGroup(result, groups, { globalTuning, signal, onNote })),
      evaluation: evaluate || labels ? evaluateTopics(result, { labels }) : undefined,
    };
  }
  return { analyze, options };
}

/** A column that is only named like a date, and holds something else, must not stop the main job. */
function canFollowDates(
  documents: readonly InputDocument[],
  options: TrendOptions,
  isAskedFor: boolean,
): boolean {
  if (!isAskedFor && documents.every(({ date }) => date === undefined)) return false;
  try {
    checkDates(documents, options);
    return true;
  } catch (error) {
    if (isAskedFor || error instanceof OptionError || !(error instanceof InputError)) throw error;
    options.onNote?.(`There are no trends. ${error.message}`);
    return false;
  }
}

function columnOf(documents: readonly InputDocument[], option: string, name: string): (string | null)[] {
  const columns = [...new Set(documents.flatMap(({ fields }) => Object.keys(fields)))];
  const column = findColumn(columns, "text", { textField: name });
  if (column === undefined)
    throw new OptionError(option, `names no column. Choose from: ${quoteAll(columns)}.`);
  return documents.map(({ fields: { [column]: value = null } }) =>
    value === null ? null : typeof value === "object" ? JSON.stringify(value) : String(value),
  );
}
