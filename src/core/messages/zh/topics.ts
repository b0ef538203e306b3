import type { topics as english } from "../en/topics.ts";
import { quoted, quotedList } from "../format.ts";

export const topics: typeof english = {
  "topics.noDocuments": () => "没有文档，请至少提供一篇。",
  "topics.notArray": () => "请以数组传入文档。",
  "topics.allBlank": ({ count }) => `全部 ${count} 篇文档都是空的，请检查所选的正文列。`,
  "topics.vectorCount": ({ vectors, documents }) =>
    `有 ${documents} 篇文档，却有 ${vectors} 个向量。每篇文档都要有一个向量，空文档也不例外。`,
  "topics.tooFewDistinct": ({ wanted, distinct }) =>
    `不能是 ${wanted}：只有 ${distinct} 篇文档互不相同且含有可比较的词。`,
  "topics.presetFoundFew": ({ missing, total, least }) =>
    `${total} 篇文档中有 ${missing} 篇没有主题。该预设要求每个密集的簇至少有 ${least} 篇，可以不用预设再试。`,
  "topics.encoderFoundFew": ({ missing, total }) =>
    `${total} 篇文档中有 ${missing} 篇没有主题。编码器不认识其中的词，或者它们没有共同的词，可以换一个编码器再试。`,
  "topics.conflict": ({ rival }, name) => `不能与${name(rival)}同时使用，请二选一。`,
  "topics.notForMethod": ({ method }) => `不能与 ${method} 方法同时使用，请二选一。`,
  "topics.needsPreset": () => "只用于 bertopic 预设。请加上该预设，或改选粗细程度。",

  "topics.tryPassages": (_, name) =>
    `许多文本各自谈到好几件事。把 ${name("unit")} 设为 passage，每件事就各有自己的主题。`,
  "topics.notCondition": ({ condition }) =>
    `不能是 ${quoted(condition)}。请依次写出列名，=、!=、<、>、<= 或 >=，再写值，例如 rating<3。`,
  "topics.notComparable": ({ condition, column }) =>
    `不能是 ${quoted(condition)}：只有数字或日期才能比较大小，而 ${quoted(column)} 列与所给的值不都是。`,
  "topics.nothingMatches": ({ condition, values }) =>
    `筛掉了所有行：没有一行满足 ${quoted(condition)}。该列的值有 ${quotedList(values, 10)}。`,
  "topics.nothingMatchesAll": ({ conditions }) =>
    `筛掉了所有文本：没有一条同时满足 ${quotedList(conditions)}。`,
  "topics.filtered": ({ kept, total }) =>
    `只分析了 ${total} 行中符合筛选条件的 ${kept} 行，其余各行没有主题。`,

  "topics.notAnalysis": () => "请传入 fitTopics、编辑或加载所返回的完整结果。",
  "topics.loadFirst": () => "请先用 loadTopics 加载已保存的模型，再传入。",
  "topics.needsDocuments": () => "此操作需要文档，而模型不含文档。请改用连同文档一起保存的完整分析。",
  "topics.noTopics": () => "这次分析没有主题，因此无法生成模型。",
  "topics.encoderNotCopied": () => "这份主题的副本丢失了编码器。请使用原件，或保存后重新加载。",
  "topics.notSaved": ({ folder }) => `${folder} 中没有已保存的主题。`,
  "topics.onlyModel": ({ folder }) => `${folder} 只有模型，没有文档。请改用连同文档一起保存的完整分析。`,
  "topics.updatesAnalysis": ({ folder }) =>
    `只能更新模型，而 ${folder} 是完整的分析。请先用 \`wenmai edit ${folder} --save-model FOLDER\` 取出模型，再更新它。`,
  "topics.damaged": ({ folder }) => `${folder} 已损坏，请重新复制或保存。`,

  "topics.unknownEdit": ({ known }) => `编辑必须指明类型：${known.join("、")}。`,
  "topics.unknownId": ({ id, last }) => `没有编号为 ${id} 的主题，编号的范围是 0 到 ${last}。`,
  "topics.unknownKey": ({ key }) => `没有标识为 ${quoted(key)} 的主题，它可能已被合并。`,
  "topics.unknownDocument": ({ name }) => `这次分析中没有文档 ${quoted(name)}。`,
  "topics.badLabel": ({ label }) => `不能把主题命名为 ${quoted(label)}：名称不能为空，也不能与其他主题重复。`,
  "topics.notGroups": () => "请传入若干组主题编号，例如 [[0, 3], [2, 5]]。",
  "topics.cannotReduce": ({ topics, count }) => `不能把 ${topics} 个主题减为 ${count} 个。`,
  "topics.cannotSplit": ({ label, into, distinct }) =>
    `不能把 ${quoted(label)} 拆成 ${into} 个：其中只有 ${distinct} 篇文档互不相同且含有可比较的词。`,
  "topics.cannotRaise": ({ wanted, most }) => `不能分出 ${wanted} 个主题：这些文档最多只能分出 ${most} 个。`,
  "topics.moveWhere": () => "请指明文档的去向：给出主题或名称中的一项。",
  "topics.nothingToUndo": () => "没有可以撤销的操作了。",
  "topics.nothingToRedo": () => "没有可以重做的操作。",
  "topics.namesMerged": ({ labels }) =>
    `您命名的这些主题已并入更大的主题：${quotedList(labels)}。撤销即可恢复。`,
  "topics.notRenaming": ({ value }) => `不能是 ${quoted(value)}。请写出主题和新名称，例如 0=配送。`,
  "topics.notMerging": () => "至少需要两个主题，例如 0,3。",

  "topics.needsOption": ({ other }, name) => `需要同时给出${name(other)}。`,
  "topics.notInRows": ({ format }) => `无法写入每篇文档一行的 ${format}，请改用 json 或 table 格式。`,
  "topics.sameAsOut": (_, name) => `不能与${name("out")}是同一个文件。`,
  "topics.added": ({ id, label }) => `新主题 ${id}：${label}`,
  "topics.noneAdded": () => "没有新主题。",
};
