import type { matching as english } from "../en/matching.ts";
import { quoted, quotedList } from "../format.ts";

const ofPair = (pair?: number) => (pair ? `第 ${pair} 对的` : "");

export const matching: typeof english = {
  "match.notPairs": () => "请以 { a, b } 的数组或其他可迭代对象传入文章对。",
  "match.missing": ({ article, pair }) =>
    `缺少${ofPair(pair)}文章 ${article}。请传入字符串或 { text, title?, id? }。`,
  "match.blank": ({ article, pair }) =>
    `${ofPair(pair)}文章 ${article} 是空的，无法匹配。请补上正文，或将其去掉。`,
  "match.twoLanguages": () => "不同语言的文章借助内置词表逐词比较。词表缺少大多数名称，得分可能偏低。",
  "match.graphOfMany": ({ count }) => `收到 ${count} 篇文章。概念图只能由一篇或两篇文章生成。`,
  "match.notOnQueue": () => "不支持带编码器或词向量的匹配模型，请去掉此项。",
  "match.notMatcher": ({ file }) => `${file} 中没有匹配模型。请指定 \`wenmai train matcher\` 保存的文件夹。`,
  "match.withOwnModel": () => "不能与自己训练的模型同用，该模型沿用训练时的设置。",
  "match.nameTwo": () => "请指定两篇文章，或用 --docs 和 --pairs 指定多篇。",
  "match.notTwo": ({ count, files }) =>
    `在 ${files.join("、")} 中找到 ${count} 篇文档。请指定两篇文章，或用 --pairs 说明要比较哪些，或用 \`wenmai events\` 将它们全部归类。`,
  "match.needsEvidence": () => "需要保留匹配依据。",
  "match.needs": ({ other }, name) => `需要同时指定 ${name(other)}。`,
  "match.sameFile": ({ other }, name) => `不能与 ${name(other)} 是同一个文件。`,
  "match.notResults": () => "请传入 matchPairs 结果的数组：{ pair: { a, b }, score, concepts, ... }。",
  "match.firstPairs": ({ count }) => `为控制大小，报告只显示前 ${count} 对。`,

  "matcher.notLabelled": () => "请以 { a, b, label } 的数组传入文章对。",
  "matcher.oddLabel": ({ pair, label }) => `第 ${pair} 对的标签是 ${label}。请使用 true 或 false、1 或 0。`,
  "matcher.fewLabels": ({ isDev, fewest, matching, others }) =>
    `${isDev ? "校准" : "训练"}要求每种标签至少有 ${fewest} 对，现有匹配的 ${matching} 对、不匹配的 ${others} 对。请多标注一些，几百对即可。`,
  "matcher.needsGraph": () => "需要概念图。",
  "matcher.noParts": () => "匹配模型的各个部分都已关闭，请至少保留一项判断依据。",
  "matcher.hasTfidf": () => "匹配模型已包含 TF-IDF。请改用 built-in、lsa、neural 或词向量。",
  "matcher.needsPairs": () => "必须指定。",
  "matcher.saved": ({ percent, pairs, file }) =>
    `匹配模型已保存，在留出的 ${pairs} 对文章上正确率为 ${percent}%。使用时请加 --model ${file}`,

  "pairTable.notTable": ({ file }) => `${file} 不是表格。请用 CSV 或 JSON Lines，每行一对。`,
  "pairTable.none": ({ file }) => `${file} 中没有文章对。请每行写两个编号。`,
  "pairTable.noColumns": ({ file, hasSides, needsLabels, columns }) =>
    `在 ${file} 中找不到${hasSides ? "标签列" : "两列文章"}。请用 --pair-fields a,b${needsLabels ? ",label" : ""} 从这些列中指定：${quotedList(columns)}。`,
  "pairTable.needsDocs": ({ file }) => `必须指定，因为 ${file} 中是编号而不是正文。`,
  "pairTable.emptyCell": ({ pair, file, column }) =>
    `${file} 第 ${pair} 对的 ${quoted(column)} 列是空的。请补上或删去该行。`,
  "pairTable.oddLabel": ({ pair, file, label }) =>
    `${file} 第 ${pair} 对的标签是 ${quoted(label)}。请使用 1 或 0、是或否、yes 或 no、true 或 false。`,
  "pairTable.unknownId": ({ pair, file, id, ids }) =>
    `${file} 第 ${pair} 对中的 ${quoted(id)} 不是任何文档的编号。现有编号为 ${quotedList(ids, 3)}；可用 --id-field 另选一列。`,
  "pairTable.sharedId": ({ pair, file, id, count }) =>
    `${file} 第 ${pair} 对中的 ${quoted(id)} 是 ${count} 篇不同文档共用的编号。请为每篇文档指定各自的编号。`,

  "events.noDates": () => "文章都没有日期，天数限制不起作用。",
  "events.notResult": () => "请传入 findEvents 的结果和同一批文档。",
  "events.cutTexts": ({ length }) => `为控制大小，报告只保留长文的前 ${length} 个字符。`,
  "events.feedNeeded": () => "第一个参数应是 addToFeed 或 loadFeed 得到的事件库；新建时请传 undefined。",
  "events.otherLevel": ({ level }) => `必须保持为建库时的 "${level}"。`,
  "events.notFeed": ({ file }) =>
    `${file} 不是已保存的事件库。请指定 --feed 保存的文件，或指定新文件以新建。`,
  "events.newerFeed": ({ file }) => `${file} 的格式较新，请升级 wenmai。`,
  "events.damagedFeed": ({ file }) => `事件库 ${file} 已损坏或不完整。请重新复制，或新建一个。`,
  "events.fed": ({ articles, events, file }) => `已保存 ${file}：新增 ${articles} 篇文章、${events} 个事件。`,
};
