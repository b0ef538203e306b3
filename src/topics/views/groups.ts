import type { z } from "zod";
import { sum } from "../../core/arrays.ts";
import { parseOptions } from "../../core/options.ts";
import type { Analysis } from "../analysis.ts";
import { analysisOf } from "../source.ts";
import { type GroupBy, groupingOf } from "./grouping.ts";
import { measureSlices } from "./measures.ts";
import { countedRows, membersOf } from "./members.ts";
import { shareDifferences, sizesIn } from "./statistics/counts.ts";
import type { Difference } from "./statistics/differences.ts";
import type { Measures } from "./statistics/means.ts";
import { type SlicedTopic, sliceWords } from "./time/slices.ts";
import { trendOptions } from "./time/trends.ts";

const groupOptions = trendOptions.omit({ period: true, dateOrder: true, evolutionTuning: true, by: true });

export type GroupOptions = z.input<typeof groupOptions>;

export interface GroupedTopic extends SlicedTopic {
  /** For each group, whether the topic's share there differs from its share elsewhere beyond chance. */
  readonly differences: Difference[];
}

export interface GroupedTopics {
  /** The column, if it was given by name. */
  readonly by?: string;
  /** In order if they are numbers, and otherwise by decreasing size. */
  readonly groups: { readonly label: string; readonly size: number; readonly measures?: Measures }[];
  /** How many documents have a blank value, and so are in no group. */
  readonly ungrouped: number;
  readonly topics: GroupedTopic[];
  /** Each document's index in `groups`, or -1. */
  readonly places: readonly number[];
}

/** Each topic's size and words in each category. */
export async function topicsByGroup(
  source: Analysis,
  by: GroupBy,
  options: GroupOptions = {},
): Promise<GroupedTopics> {
  const settings = parseOptions(groupOptions, options);
  const analysis = analysisOf(source);
  const grouping = groupingOf(analysis, by, settings);
  const [totals, measured] = [sizesIn(grouping), measureSlices(analysis, grouping)];
  const sizes = membersOf(analysis).map((rows) => sizesIn(grouping, rows));
  const differences = shareDifferences(sizes, totals);
  const words = await sliceWords(analysis, grouping, { ...settings, evolutionTuning: false });
  return {
    by: grouping.name,
    groups: grouping.labels.map((label, at) => ({ label, size: totals[at], ...measured[at] })),
    ungrouped: countedRows(analysis).length - sum(totals),
    topics: sizes.map((own, id) => ({ id, sizes: own, differences: differences[id], words: words[id] })),
    places: grouping.places,
  };
}
