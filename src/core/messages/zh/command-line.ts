import type { commandLine as english } from "../en/command-line.ts";
import { grouped } from "../format.ts";

export const commandLine: typeof english = {
  "commandLine.heapFull": ({ count, megabytes }) =>
    `前 ${grouped(count)} 篇文档已占满 Node 的 ${megabytes} MB 堆内存。请用 NODE_OPTIONS=--max-old-space-size=${4 * megabytes} 加大内存，或只分析一部分：\`wenmai assign\` 可以用保存的模型为任意多的文档分配主题。`,
  "commandLine.unknownExtension": ({ formats }, option) =>
    `的扩展名不对应任何格式。请用 ${option("format")} 指定 ${formats.join("、")} 之一。`,
};
