import type { Language } from "../../data.ts";
import { count } from "../../page/strings.ts";

const plural = (value: number, noun: string) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

const en = {
  pairsTitle: "Article matching",
  eventsTitle: "Events",
  match: "Match",
  noMatch: "No match",
  score: "Score",
  pairs: "Pairs",
  events: "Events",
  graph: "Concept graph",
  hint: "Choose a concept to see its sentences in both articles.",
  opening: "(opening)",
  rest: "(the rest)",
  both: "In both",
  a: "Only in A",
  b: "Only in B",
  names: "Names, terms",
  numbers: "Numbers",
  dates: "Dates",
  summary: "Summary",
  articles: "Articles",
  perDay: "Articles over time",
  search: "Search the articles",
  nothing: "Nothing matches.",
  cut: "The report keeps only the start of this text.",
  article: (side: string) => `Article ${side}`,
  agreement: (value: number) => `agreement ${value.toFixed(2)}`,
  sentences: (a: number, b: number) => `${plural(a, "sentence")} in A, ${count(b)} in B`,
  pairCount: (pairs: number, matches: number) => `${plural(pairs, "pair")} · ${count(matches)} matching`,
  firstOnly: "only the first pairs are shown",
  articleCount: (value: number) => plural(value, "article"),
  eventCount: (all: number, shared: number) =>
    `${plural(all, "event")}, ${count(shared)} with several articles`,
};

export type Words = typeof en;

const zh: Words = {
  pairsTitle: "文章匹配",
  eventsTitle: "事件",
  match: "匹配",
  noMatch: "不匹配",
  score: "得分",
  pairs: "文章对",
  events: "事件",
  graph: "概念图",
  hint: "选择一个概念，查看两篇文章中的相关句子。",
  opening: "（开头）",
  rest: "（其余）",
  both: "两篇都有",
  a: "仅 A 有",
  b: "仅 B 有",
  names: "名称与术语",
  numbers: "数字",
  dates: "日期",
  summary: "摘要",
  articles: "文章",
  perDay: "报道量变化",
  search: "搜索文章",
  nothing: "没有匹配的内容。",
  cut: "报告只保留了本文的开头。",
  article: (side) => `文章 ${side}`,
  agreement: (value) => `一致度 ${value.toFixed(2)}`,
  sentences: (a, b) => `A 中 ${count(a)} 句，B 中 ${count(b)} 句`,
  pairCount: (pairs, matches) => `${count(pairs)} 对文章 · ${count(matches)} 对匹配`,
  firstOnly: "仅显示靠前的文章对",
  articleCount: (value) => `${count(value)} 篇文章`,
  eventCount: (all, shared) => `${count(all)} 个事件，其中 ${count(shared)} 个有多篇报道`,
};

export const WORDS: Record<Language, Words> = { en, zh };
