import type { views as english } from "../en/views.ts";
import { grouped, quoted, quotedList } from "../format.ts";

export const PERIODS: Record<string, string> = {
  hour: "小时",
  day: "天",
  week: "周",
  month: "月",
  quarter: "季度",
  year: "年",
  decade: "十年",
};
const periodsOf = (names: string[]) => names.map((name) => PERIODS[name]).join("、");

export const views: typeof english = {
  "views.noColumn": ({ wanted, columns }) =>
    `不能是 ${quoted(wanted)}：没有这一列。${columns.length > 0 ? `可选的列有：${quotedList(columns)}。` : ""}`,
  "views.noNumbers": ({ column }) => `需要数字，但 ${quoted(column)} 列是空的。`,
  "views.notNumbers": ({ column, count, id, value }) =>
    `需要数字，但 ${quoted(column)} 列有 ${grouped(count)} 格不是数字，例如文档 ${id} 的 ${quoted(value)}。请改选别的列，或清空这些格。`,

  "views.groupCount": ({ documents }) => `请传入列名，或传入一个数组，为 ${documents} 篇文档各指定一个分组。`,
  "views.nestedGroup": ({ index }) => `文档 ${index} 的分组是嵌套的数据，请改用字符串、数字或布尔值。`,
  "views.noGroups": ({ column }) => `${column ? `${quoted(column)} 列` : "用来分组的值"}全是空的，无法分组。`,
  "views.groupsAreIds": ({ column, values }) =>
    `${column ? `${quoted(column)} 列` : "用来分组的列"}有 ${grouped(values)} 个不同的值，看起来是编号。请选一个表示类别的列。`,
  "views.groupsJoined": ({ most, joined, as }) => `分组最多 ${most} 个，最小的 ${joined} 个已合并为 ${as}。`,

  "views.noDates": () => "所有文档都没有日期，而分析趋势需要日期。",
  "views.noTrends": ({ reason }) => `无法分析趋势。${reason}`,
  "views.strayDates": ({ count, example }) =>
    `有 ${grouped(count)} 个日期（如 ${example}）与其余日期相距太远，未计入趋势。`,
  "views.vagueDates": ({ count, example, period }) =>
    `有 ${grouped(count)} 个日期（如 ${example}）不够精确，无法按${PERIODS[period]}归类，未计入趋势。`,
  "views.periodTooFine": ({ period, precision, usable }) =>
    `不能按${PERIODS[period]}划分：日期只精确到${PERIODS[precision]}。可选：${periodsOf(usable)}。`,
  "views.tooManyPeriods": ({ period, count, most, usable }) =>
    `不能按${PERIODS[period]}划分：那样会有 ${count} 个时段，上限是 ${most} 个。可选：${periodsOf(usable)}。`,

  "views.labelCount": ({ labels, documents }) =>
    `有 ${labels} 个标签，文档却有 ${documents} 篇。请为每篇文档给一个标签，没有的用 null。`,
  "views.noLabels": () => "没有给任何一篇文档标签。",

  "views.otherAnalysis": () => "与这些主题和文档对不上，两者须来自同一次分析。",
  "views.reportSampled": ({ shown, total }) =>
    `报告的地图、搜索和 CSV 只涵盖 ${total} 篇文档中抽出的 ${shown} 篇。`,
  "views.reportShortened": ({ length, texts }) =>
    `为了控制文件大小，报告中 ${texts} 篇长文只保留前 ${length} 个字符。`,
};
