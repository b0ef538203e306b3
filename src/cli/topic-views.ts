/** Topics and their views, as text for a terminal. */
import { argmax, sum, topIndices } from "../core/arrays.ts";
import { grouped, printable } from "../core/messages/format.ts";
import type { Topic } from "../topics/analysis.ts";
import type { CodeQuality } from "../topics/coding/quality.ts";
import type { ModelTopic } from "../topics/model.ts";
import type { Analyses } from "../topics/views/analyses.ts";
import type { GroupedTopics } from "../topics/views/groups.ts";
import type { Difference } from "../topics/views/statistics/differences.ts";
import type { ComparedMeasure, Measure } from "../topics/views/statistics/means.ts";
import { rounded, roundedPulls, roundedSum, share } from "../topics/views/statistics/rounding.ts";
import type { Trends } from "../topics/views/time/trends.ts";
import { type Column, table } from "./table.ts";

type ShownTopic = ModelTopic & Partial<Topic>;
type Cell = string | number;

/** How many documents there are. */
export interface Tally {
  readonly documents: number;
  /** By default, as many as the topics' sizes leave over. */
  readonly unassigned?: number;
  /** Those that `where` left out, which are not among `documents`. */
  readonly excluded?: number;
}

const MARKS = { higher: " ▲", lower: " ▼" };
const markOf = (difference: Difference) => (difference ? MARKS[difference] : "");
const counted = (number: number, noun: string) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;

/** The topics, then whatever else was asked about them. */
export function* topicTables(
  topics: readonly ShownTopic[],
  tally: Tally,
  { parents, measures: overall = {}, trends, groups, evaluation, codeQuality }: Analyses = {},
): Generator<string> {
  const measures = Object.keys(overall);
  const parts = [
    parents ? familyTable(topics, parents, trends) : topicTable(topics, trends),
    trends && latestTable(topics, trends),
    ...measures.map((name) => measureTable(topics, name, overall[name])),
    groups && groupTable(topics, groups, measures),
    codeQuality && qualityTable(codeQuality),
  ];
  const tables = parts.filter(Boolean).join("\n");
  yield `${tables}\n`;
  if (hasStability(topics))
    yield "Stability is how much of a topic comes back when the search is repeated.\n";
  if (/ [▲▼]/.test(tables)) yield "▲ and ▼ mark what differs from the rest beyond chance.\n";
  yield totals(topics, tally);
  if (evaluation) {
    const scores = Object.entries(evaluation).map(([name, value]) => `${name} ${value.toFixed(3)}`);
    yield `${scores.join(", ")}\n`;
  }
}

const hasStability = (topics: readonly ShownTopic[]) =>
  topics.some(({ stability }) => stability !== undefined);

/** The columns that both lists of topics start with. Stability is there only if it was measured. */
function leadingColumns(topics: readonly ShownTopic[]) {
  const columns = ["Topic", "Size", ...(hasStability(topics) ? ["Stability"] : [])].map((heading) => ({
    heading,
  }));
  return {
    columns,
    blanks: columns.map(() => ""),
    cells: ({ id, size, stability }: ShownTopic) =>
      [id, size, stability?.toFixed(2) ?? ""].slice(0, columns.length),
  };
}

const wordsOf = ({ words }: ShownTopic, most?: number) =>
  words
    .slice(0, most)
    .map(({ text }) => text)
    .join(", ");

function qualityTable({ documents, codes }: CodeQuality): string {
  const percent = (value: number | null) => (value === null ? "" : `${Math.round(100 * value)}%`);
  const rows = codes.map(({ topic, label, coded, precision, recall }) => [
    topic,
    label,
    coded,
    percent(precision),
    percent(recall),
  ]);
  const columns = ["Topic", "Code", "Coded", "Precision", "Recall"].map((heading) => ({ heading }));
  return `Cross-validated on the ${counted(documents, "document")} that you coded:\n${table(columns, rows)}`;
}

function topicTable(topics: readonly ShownTopic[], trends?: Trends): string {
  const { columns, blanks, cells } = leadingColumns(topics);
  const rows = topics.flatMap((topic): Cell[][] => {
    const [sentence] = topic.summary ?? [];
    const about = [topic.description, wordsOf(topic), sentence && `“${sentence}”`].filter(Boolean);
    const [first = "", ...others] = about as string[];
    const movement = trends ? `(${movementOf(trends, topic.id)})` : "";
    if (movement && others.length === 0) others.push("");
    return [
      [...cells(topic), topic.label, first],
      ...others.map((line, at) => [...blanks, at === 0 ? movement : "", line]),
    ];
  });
  return table([...columns, { heading: "Label", share: 2 }, { heading: "About", share: 5 }], rows);
}

const WORDS_UNDER_PARENTS = 6;

/** Many topics stay readable at a line each, under their parents. */
function familyTable(
  topics: readonly ShownTopic[],
  parents: NonNullable<Analyses["parents"]>,
  trends?: Trends,
): string {
  const { columns, blanks, cells } = leadingColumns(topics);
  const rows = parents.flatMap((parent) => [
    `${parent.label} (${counted(parent.topics.length, "topic")}, ${counted(parent.size, "document")})`,
    ...parent.topics.flatMap((id) => {
      const topic = topics[id];
      const movement = trends && movementOf(trends, id);
      const first = [...cells(topic), topic.label, topic.description ?? wordsOf(topic, WORDS_UNDER_PARENTS)];
      return movement && movement !== "steady" ? [first, [...blanks, `(${movement})`, ""]] : [first];
    }),
  ]);
  return table([...columns, { heading: "Label", share: 3 }, { heading: "About", share: 4 }], rows);
}

function movementOf({ topics, periods, by }: Trends, id: number): string {
  const { trend, pooledTrend = trend, bursts, sizes } = topics[id];
  const peak = bursts[argmax(bursts.map((period) => sizes[period] / periods[period].size))];
  const verdict = pooledTrend === trend ? trend : `${trend} within each ${by}, ${pooledTrend} overall`;
  return peak === undefined ? verdict : `${verdict}, burst in ${periods[peak].label}`;
}

function latestTable(topics: readonly ShownTopic[], trends: Trends): string | undefined {
  const totals = trends.periods.map(({ size }) => size);
  const rows = trends.topics.flatMap(({ id, latest, sizes }) => {
    if (!latest) return [];
    const shareOf = (from: number, to?: number) =>
      share(sum(sizes.slice(from, to)) / sum(totals.slice(from, to)));
    const since = `${latest.kind} since ${trends.periods[latest.since].label}`;
    return [[id, shareOf(0, latest.since), shareOf(latest.since), topics[id].label, since]];
  });
  if (rows.length === 0) return undefined;
  const columns = ["Topic", "Before", "Now"].map((heading): Column => ({ heading }));
  return table([...columns, { heading: "New or surging", share: 1 }, { heading: "", share: 1 }], rows);
}

const meanOf = ({ mean, difference }: ComparedMeasure) =>
  (mean === null ? "–" : rounded(mean)) + markOf(difference).padEnd(2);

/** From the topic that pulls the mean furthest down to the one that pulls it furthest up. */
function measureTable(topics: readonly ShownTopic[], name: string, overall: Measure): string {
  const ranked = topics
    .flatMap(({ id, label, measures }) => (measures ? { id, label, ...measures[name] } : []))
    .sort((a, b) => a.pull - b.pull);
  const pulls = roundedPulls(ranked.map(({ pull }) => pull));
  const rows = ranked.map((topic, at) => {
    const { id, count, low, high, label } = topic;
    const interval = low === null || high === null ? "" : `${rounded(low)} to ${rounded(high)}`;
    return [id, count, meanOf(topic), interval, pulls[at], roundedSum(topic.sum), label];
  });
  const columns = ["Topic", "Count", "Mean  ", "95% interval", "Pull", "Sum"].map((heading) => ({ heading }));
  const about = `The mean of ${printable(name)} is ${rounded(overall.mean ?? 0)}, over ${counted(overall.count, "document")}.`;
  const lead = `${about}\nA topic's pull is how far its documents move that mean.\n`;
  return lead + table([...columns, { heading: "Label", share: 1 }], rows);
}

const MAIN_TOPICS = 3;

function groupTable(
  topics: readonly ShownTopic[],
  sliced: GroupedTopics,
  measures: readonly string[],
): string {
  const rows = sliced.groups.map((group, at) => {
    const shares = sliced.topics.map(({ sizes }) => sizes[at] / group.size);
    const main = topIndices(shares, MAIN_TOPICS)
      .filter((id) => shares[id] > 0)
      .map((id) => `${share(shares[id])}${markOf(sliced.topics[id].differences[at])} ${topics[id].label}`);
    return [group.size, ...Object.values(group.measures ?? {}).map(meanOf), group.label, main.join("; ")];
  });
  const columns = ["Size", ...measures.map((name) => `Mean ${name}  `)].map((heading) => ({ heading }));
  const blank = `In no group, with a blank value: ${counted(sliced.ungrouped, "document")}.\n`;
  return (
    table([...columns, { heading: "Group", share: 2 }, { heading: "Main topics", share: 5 }], rows) +
    (sliced.ungrouped > 0 ? blank : "")
  );
}

function totals(topics: readonly ShownTopic[], { documents, excluded = 0, ...tally }: Tally): string {
  const mentions = sum(topics.map(({ size }) => size));
  const { unassigned = documents - mentions } = tally;
  const sentences = [
    `${counted(topics.length, "topic")} in ${counted(documents, "document")}`,
    unassigned > 0 && `, ${grouped(unassigned)} of them without one`,
    ".",
    mentions > documents - unassigned && " A document counts for every topic that it mentions.",
    excluded > 0 && ` --where left out ${grouped(excluded)} more.`,
  ];
  return `${sentences.filter(Boolean).join("")}\n`;
}
