import type { dates as english } from "../en/dates.ts";
import { grouped, quoted } from "../format.ts";

const ORDERS: Readonly<Record<string, string>> = {
  "day-first": "日在前",
  "month-first": "月在前",
  "year-first": "年在前",
};

const refusal = ({ id, value }: { id: string | number; value: string }, problem: string) =>
  `文档 ${id} 的日期是 ${quoted(value)}，${problem}。请写成 2024-01-05 这样的形式，或者留空。`;

export const dates: typeof english = {
  "dates.invalid": (date) =>
    refusal(date, date.order ? `按${ORDERS[date.order]}的顺序读不出日期` : "无法识别为日期"),
  "dates.clippedOctober": (date) => refusal(date, "可能是 1 月，也可能是丢了末尾 0 的 10 月"),
  "dates.monthOrDay": (date) => refusal(date, "可能是某年的某月，也可能是没有年份的某一天"),
  "dates.unreadable": ({ id, value, count }) =>
    `有 ${grouped(count)} 篇文档的日期无法识别，按没有日期处理，例如文档 ${id} 的 ${quoted(value)}。`,
  "dates.ambiguous": ({ value, days, orders }) =>
    `需要指定：${quoted(value)} 可能是 ${days.join("，也可能是 ")}。请选择${orders.map((order) => ORDERS[order]).join("或")}。`,
};
