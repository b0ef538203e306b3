/** The sheets that follow the labelled rows in a workbook. */
import { sum } from "../../core/arrays.ts";
import { VERSION } from "../../core/version.ts";
import type { Sheet, SheetCell } from "../../io/writers/results.ts";
import type { Analysis, Topic } from "../analysis.ts";
import type { CodeQuality } from "../coding/quality.ts";
import { recordsOf } from "../records.ts";
import type { Analyses } from "./analyses.ts";
import { namesIn } from "./column-list.ts";
import type { GroupedTopics } from "./groups.ts";
import { countedRows } from "./members.ts";
import { MEASURE_PARTS, type Measures } from "./statistics/means.ts";
import type { SlicedTopic } from "./time/slices.ts";
import type { Trends } from "./time/trends.ts";

type Field<Item> = readonly [heading: string, cell: (item: Item, at: number) => SheetCell | undefined];

/** A row an item. A field that no item has is left out. */
function sheetOf<Item>(name: string, items: readonly Item[], fields: readonly Field<Item>[]): Sheet {
  const kept = fields.filter(
    ([, cell]) => items.length === 0 || items.some((item, at) => cell(item, at) !== undefined),
  );
  return {
    name,
    columns: kept.map(([heading]) => heading),
    rows: items.map((item, at) => kept.map(([, cell]) => cell(item, at) ?? null)),
  };
}

const shareOf = (size: number, total: number) => (total > 0 ? { value: size / total, format: "0.0%" } : null);

/** `options` are those that the user gave, besides what the analysis itself records. */
export function sheetsOf(analysis: Analysis, analyses: Analyses, options: object = {}): Sheet[] {
  const { groups, trends, codeQuality } = analyses;
  return [
    topicSheet(analysis, analyses),
    ...(groups ? [groupSheet(analysis, groups)] : []),
    ...(trends ? [trendSheet(analysis, trends)] : []),
    ...(codeQuality ? [qualitySheet(codeQuality)] : []),
    settingsSheet(analysis, analyses, options),
  ];
}

function qualitySheet({ codes }: CodeQuality): Sheet {
  return sheetOf("Coding quality", codes, [
    ["topic", ({ topic }) => topic],
    ["label", ({ label }) => label],
    ["coded", ({ coded }) => coded],
    ["precision", ({ precision }) => (precision === null ? null : shareOf(precision, 1))],
    ["recall", ({ recall }) => shareOf(recall, 1)],
  ]);
}

function measureFields({ settings }: Analysis): Field<{ readonly measures?: Measures }>[] {
  return namesIn(settings.measure).flatMap((name) =>
    MEASURE_PARTS.map(
      (part): Field<{ readonly measures?: Measures }> => [
        `${name}_${part}`,
        ({ measures }) => {
          const value = measures?.[name][part] ?? null;
          const isRounded = typeof value === "number" && part !== "count" && part !== "sum";
          return isRounded ? { value, format: part === "pull" ? "0.000" : "0.00" } : value;
        },
      ],
    ),
  );
}

function topicSheet(analysis: Analysis, { parents, trends }: Analyses): Sheet {
  const total = countedRows(analysis).length;
  const latestOf = ({ id }: Topic) => {
    const latest = trends?.topics[id].latest;
    return latest && `${latest.kind} since ${trends.periods[latest.since].label}`;
  };
  return sheetOf<Topic>("topics", analysis.topics, [
    ["topic", ({ id }) => id],
    ["label", ({ label }) => label],
    ["parent", ({ id }) => parents?.find(({ topics }) => topics.includes(id))?.label],
    ["description", ({ description }) => description],
    ["size", ({ size }) => size],
    ["share", ({ size }) => shareOf(size, total)],
    ["stability", ({ stability }) => stability],
    ...measureFields(analysis),
    ["trend", ({ id }) => trends?.topics[id].trend],
    ["latest", latestOf],
    ["words", ({ words }) => words.map(({ text }) => text).join(", ")],
    ["quote_1", ({ summary }) => summary[0]],
    ["quote_2", ({ summary }) => summary[1]],
  ]);
}

interface Slice {
  readonly label: string;
  readonly size: number;
  readonly measures?: Measures;
}

/** The shares stand side by side, so that they can be charted as they are. The counts follow. */
function sliceFields(analysis: Analysis, heading: string, sliced: readonly SlicedTopic[]): Field<Slice>[] {
  const { topics } = analysis;
  return [
    [heading, ({ label }) => label],
    ["documents", ({ size }) => size],
    ...sliced.map(
      ({ id, sizes }): Field<Slice> => [
        `${topics[id].label} (share)`,
        ({ size }, at) => shareOf(sizes[at], size),
      ],
    ),
    ...sliced.map(({ id, sizes }): Field<Slice> => [`${topics[id].label} (count)`, (_, at) => sizes[at]]),
    ...measureFields(analysis),
  ];
}

function groupSheet(analysis: Analysis, { by = "group", groups, topics }: GroupedTopics): Sheet {
  const differing = (["higher", "lower"] as const).map(
    (difference): Field<Slice> => [
      `share ${difference} beyond chance`,
      (_, at) =>
        topics
          .filter(({ differences }) => differences[at] === difference)
          .map(({ id }) => analysis.topics[id].label)
          .join("; "),
    ],
  );
  return sheetOf<Slice>("groups", groups, [...sliceFields(analysis, by, topics), ...differing]);
}

const trendSheet = (analysis: Analysis, { period, periods, topics }: Trends) =>
  sheetOf<Slice>("trends", periods, sliceFields(analysis, period, topics));

/** They change no result, and some would show the sender's folders. */
const NOT_SETTINGS = new Set(["threads", "cache", "save", "keepDocuments", "report", "reportLanguage"]);

function settingsSheet(analysis: Analysis, { trends, groups, evaluation }: Analyses, options: object): Sheet {
  const { documents, excluded, settings, topics, edits } = analysis;
  const facts = {
    wenmai: VERSION,
    documents: documents.length,
    "left out": excluded?.length,
    "without a topic": sum(documents.map(({ topic, excluded }) => Number(topic < 0 && !excluded))),
    "without a date": trends?.undated,
    "without a group": groups?.ungrouped,
    "topics found": topics.length,
    edits: edits.done.length,
    textField: recordsOf(analysis.inputs.slice(0, 1))[0].textField,
    ...evaluation,
    ...options,
    ...settings,
    unit: analysis.passages ? "passage" : "document",
    period: trends?.period,
  };
  const rows = Object.entries(facts).flatMap(([name, value]: [string, unknown]): SheetCell[][] => {
    if (NOT_SETTINGS.has(name)) return [];
    // A list takes a row an item, since a whole codebook may not fit in a cell.
    if (Array.isArray(value)) return value.map((item) => [name, isPlain(item) ? item : JSON.stringify(item)]);
    return isPlain(value) ? [[name, value]] : [];
  });
  return { name: "settings", columns: ["setting", "value"], rows };
}

const isPlain = (value: unknown) =>
  typeof value === "string" || typeof value === "number" || typeof value === "boolean";
