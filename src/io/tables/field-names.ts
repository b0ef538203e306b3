import type { ReadOptions } from "../options.ts";
import type { Role } from "./table.ts";

/** The usual names of each field, normalized, best first. */
const USUAL_NAMES: Readonly<Record<Role, readonly string[]>> = {
  text: words(`
    text content body fulltext 正文 内容 內容 文本 全文 正文内容 正文內容 文本内容 文本內容 文章内容 文章內容
    新闻内容 新聞內容 内文 內文 abstract 摘要 reviewtext reviewbody review commenttext comment 评论内容 評論內容
    评价内容 評價內容 评论 評論 评价 評價 texts contents article document 文章 message tweet sentence 句子 留言
    feedback 反馈 反饋 description 描述 summary reviews comments`),
  title: words(
    "title headline 标题 標題 题目 題目 题名 題名 篇名 新闻标题 新聞標題 文章标题 文章標題 subject",
  ),
  id: words("id docid documentid articleid reviewid commentid uuid 编号 編號 序号 序號"),
  date: words(`
    date datetime 日期 发布日期 發布日期 發佈日期 发布时间 發布時間 發佈時間 published publishedat publishdate
    publishtime pubdate created createdat timestamp time 时间 時間 year 年份`),
};

/** The other names also head ratings, flags and subject lines. */
const SURELY_TEXT = /text|content|body|正文|[内內][容文]|文本|全文/;

/** The column that plays a role: the one that the user named, or else the one with the best of the usual names. */
export function findColumn(columns: readonly string[], role: Role, options: ReadOptions): string | undefined {
  const named = options[`${role}Field`];
  if (named === undefined) return usualColumns(columns, role)[0];
  return columns.includes(named) ? named : findNamed(columns, [named]);
}

/** The columns that have a usual name for a role, best first. */
export function usualColumns(columns: readonly string[], role: Role): string[] {
  return withNames(columns, USUAL_NAMES[role]);
}

export function isSurelyText(column: string): boolean {
  return usualColumns([column], "text").length > 0 && SURELY_TEXT.test(normalize(column));
}

/** The column with the first of these names that any has, whatever its case, width and spacing. */
export function findNamed(columns: readonly string[], names: readonly string[]): string | undefined {
  return withNames(columns, names.map(normalize))[0];
}

function withNames(columns: readonly string[], names: readonly string[]): string[] {
  const normalized = columns.map(normalize);
  return names.filter((name) => normalized.includes(name)).map((name) => columns[normalized.indexOf(name)]);
}

function normalize(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_"-]/g, "");
}

function words(list: string): string[] {
  return list.trim().split(/\s+/);
}
