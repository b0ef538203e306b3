import type { coding as english } from "../en/coding.ts";
import { quoted, quotedList } from "../format.ts";

export const coding: typeof english = {
  "coding.noNames": ({ columns }) => `需要一列名为“名称”或 name 的列，现有的列是 ${quotedList(columns)}。`,
  "coding.unnamed": ({ row }) => `的第 ${row} 个编码没有名称。`,
  "coding.repeated": ({ code }) => `中的编码 ${quoted(code)} 出现了两次。请只留一个，并合并它们的关键词。`,
  "coding.noCodes": ({ column }) => `需要一些已编码的行，但 ${quoted(column)} 列是空的。`,
  "coding.tooMany": ({ column, count, most }) =>
    `${quoted(column)} 列有 ${count} 种编码，最多只能有 ${most} 种。请确认它是编码列。`,
  "coding.added": ({ codes }) => `有些行的编码不在编码表里，已把它们加入：${quotedList(codes)}。`,
  "coding.unusedSeeds": ({ words }) => `中有一组词没有出现在任何文档里：${words.join("、")}。`,
  "coding.needsCodes": (_, name) =>
    `不找新主题时必须有编码。请提供 ${name("codebook")} 或 ${name("codeField")}。`,
  "coding.wrongCount": ({ topics, codes }) =>
    `不能是 ${topics}：编码和种子词共有 ${codes} 组，每组各占一个主题。`,
  "coding.byPassage": ({ rows }) => `有 ${rows} 行带多个编码，因此按片段给出主题，一篇文档可以有多个主题。`,
  "coding.firstCodeOnly": ({ rows }, name) =>
    `有 ${rows} 行带多个编码，各取第一个作为主题；把 ${name("unit")} 设为 passage 可以全部保留。`,
  "coding.noTopicColumn": () =>
    "表格里没有 topic 或 topic_label 列。请交回 wenmai 标注过的表格，并在这两列里改正。",
  "coding.unknownRow": ({ id }) =>
    `这份分析里没有 ${quoted(id)} 这一行。请交回由它导出的表格，且不要改动正文。`,
  "coding.twoAnswers": ({ id, topic, label }) =>
    `${quoted(id)} 这一行的主题 ${quoted(topic)} 和标签 ${quoted(label)} 都改过，而且不一致。请只改其中一个。`,
  "coding.noPassageLeft": ({ id, label }) =>
    `${quoted(id)} 这一行无法再加上 ${quoted(label)}：每个片段只有一个主题，而它的片段都已用于其他主题。`,
  "coding.corrected": ({ moved, followed }) =>
    `你移动了 ${moved} 条文本，另有 ${followed} 条随之改变了主题。`,
  "coding.tableAndEdit": () => "请交回改正过的表格，或者做别的编辑，但不能同时进行。",
  "coding.nothingCorrected": () => "表格里的主题与分析一致，没有任何改动。",
};
