import type { keywords as english } from "../en/keywords.ts";

export const keywords: typeof english = {
  "keywords.needsTextRank": () => "只适用于 textrank 方法。",
  "keywords.needsRarity": () => "只适用于 phrases 或 tfidf 方法。",
  "keywords.needsMany": () => "需要多篇文档，请改用 keywordsOfEach。",

  "summary.twoLengths": ({ length }, name) => `不能和 ${name(length)} 同时指定长度，请只保留一个。`,
  "summary.withEncoder": () => "不能和编码器同时使用，请只保留一个。",
  "summary.notArray": () => "请以数组传入文档。",
  "summary.queueTogether": (_, name) => `不能和 ${name("together")} 同时使用：合并摘要无法拆分。`,

  "graph.shape": () => "图的格式应为 { vertices, sources, targets }：顶点数，加两个等长的列表。",
  "graph.badEdge": ({ edge, source, target, last }) =>
    `第 ${edge} 条边连接的是 ${source} 和 ${target}，而顶点编号应在 0 到 ${last} 之间。`,
  "graph.weightCount": ({ got, wanted }) => `weights 有 ${got} 个值，应为 ${wanted} 个，每条边一个。`,
  "graph.personalizationCount": ({ got, wanted }) =>
    `personalization 有 ${got} 个值，应为 ${wanted} 个，每个顶点一个。`,
  "graph.badWeight": ({ list, at, value }) => `${list}[${at}] 是 ${value}，每个值都必须是有限的非负数。`,
  "graph.allZeros": () => "personalization 全是 0，请至少给一个顶点正值。",
};
