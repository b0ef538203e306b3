import type { vectors as english, Place } from "../en/vectors.ts";
import { grouped, quoted } from "../format.ts";

const at = ({ name, unit, number }: Place) => `${name} 的第 ${number} ${unit === "line" ? "行" : "条"}`;
const SAVE = '请用 numpy.save(path, vectors.astype("float32")) 保存，每篇文档一行。';
const AGAIN = "请重新下载或导出词向量。";

export const vectors: typeof english = {
  "vectors.notReal": ({ name, type }) => `${name} 中是 ${type} 类型的值，不是实数。${SAVE}`,
  "vectors.shape": ({ name, shape }) =>
    `${name} 的形状是 (${shape.join(", ")})，应为（文档数, 维数）。${SAVE}`,
  "vectors.tooMany": ({ name, most }) => `${name} 超过了 ${grouped(most)} 个数的上限。请减少文档数或维数。`,
  "vectors.count": ({ name, count, rows, cols }) =>
    `${name} 应有 ${rows} x ${cols} 个数，实际有 ${count} 个。请重新复制或保存。`,
  "vectors.rowNotFinite": ({ name, row, value }) =>
    `${name} 的第 ${row} 行（从 1 数起）含有 ${value}。请重新编码这篇文档，或把该行全部改为 0。`,

  "vectors.fastTextModel": ({ name }) => `${name} 是 fastText 模型，不是词向量文件。请使用随附的 .vec 文件。`,
  "vectors.archive": ({ name }) => `${name} 是 zip 或 bzip2 压缩包。请先解压，再指定其中的词向量文件。`,
  "vectors.unknown": ({ name }) =>
    `${name} 的开头不是词向量。请提供 word2vec、GloVe 或 fastText 的 .vec 文件；gensim 可用 save_word2vec_format 导出。`,
  "vectors.dimensions": ({ name, dimensions, most }) =>
    `${name} 的第 1 行表明有 ${dimensions} 维，超过了 ${most} 的上限。请确认它是词向量文件。`,
  "vectors.tooManyWords": ({ name, most }) =>
    `${name} 超过了这一维数下 ${grouped(most)} 个词的上限。请只保留排在前面的常用词。`,
  "vectors.noWords": ({ name }) => `${name} 中没有词。${AGAIN}`,
  "vectors.endless": (place) => `${at(place)}超过 ${place.megabytes} MB 仍未结束。${AGAIN}`,
  "vectors.notFinite": (place) => `${at(place)}中，${quoted(place.value)} 不是有限的数。${AGAIN}`,
  "vectors.length": (place) =>
    `${at(place)}中，${quoted(place.word)} 的向量有 ${place.length} 维，而第 1 行是 ${place.dimensions} 维。${AGAIN}`,
  "vectors.cutShort": (place) => `数据在 ${at(place)}中断：文件不完整，或者文件头有误。${AGAIN}`,
  "vectors.morePromised": (place) =>
    `${place.name} 的文件头写着 ${place.promised} 个词，实际只有 ${place.count} 个。请重新下载；如果是有意截短的，请修改文件头。`,
  "vectors.fewerPromised": (place) =>
    `文件头写着 ${place.promised} 个词，但 ${at(place)}还有一个。请修改文件头。`,
};
