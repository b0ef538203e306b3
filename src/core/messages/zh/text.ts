import { asidesIn, type text as english } from "../en/text.ts";
import { grouped, quoted } from "../format.ts";

const ASIDES = {
  markup: "@用户名和表情等社交标记",
  quote: "引用的往来邮件",
  signature: "称呼、签名和免责声明",
  code: "编号、时间戳和调用栈",
  credit: "电头、署名和页面杂项",
  recurring: "反复出现的页眉页脚",
};

const AGAIN = "请重新下载或保存模型。";

export const text: typeof english = {
  "text.setAside": ({ counts }, name) =>
    `以下内容不属于正文，未参与分析：${asidesIn(counts, ASIDES)
      .map(([kind, count]) => `${kind}（${grouped(count)} 篇）`)
      .join("；")}。如需保留，请使用 ${name("keepBoilerplate")}。`,
  "text.placeholders": ({ count }, name) =>
    `有 ${grouped(count)} 篇文档只写了“无”“此用户没有填写评论”之类的占位文字，未参与分析。如需保留，请使用 ${name("keepBoilerplate")}。`,
  "text.repeated": ({ text, count, total }) =>
    `${grouped(total)} 篇文档中有 ${grouped(count)} 篇内容完全相同：${quoted(text)}。`,
  "text.noText": ({ index }) =>
    `第 ${index} 篇文档没有正文。请传入字符串，或字段为字符串的 { text, title?, id? }。`,
  "text.notArray": () => "请以数组传入文档。",
  "text.notIterable": () => "请以数组或其他可迭代对象传入文档。",
  "text.blankQuery": () => "不能省略，也不能为空。",
  "text.notMatrix": () => "向量必须是 { rows, cols, data }，其中 data 是含 rows × cols 个数的 Float32Array。",
  "text.notFinite": ({ row, value }) => `向量的第 ${row} 行含有 ${value}，每个值都必须是有限的数。`,
  "text.tokenizerMissing": ({ model }) =>
    `模型 ${model} 没有 tokenizer.json、vocab.txt，也没有 vocab.json 和 merges.txt。请换一个模型，或用 Python 的 AutoTokenizer 保存分词器，生成 tokenizer.json。`,
  "text.tokenizerFile": ({ model, file, field }) =>
    `${model} 的 ${file} 已损坏或不受支持${field && `（位于 ${quoted(field)}）`}。请重新下载，或改用分词器为 BERT、RoBERTa 或 SentencePiece Unigram 的模型。`,
  "text.tokenizerMerges": () => `分词器的合并规则与词表不符。${AGAIN}`,
  "text.tokenizerCharacterMap": () => `分词器的字符映射表已损坏。${AGAIN}`,
  "text.tokenizerUnknownToken": ({ token }) => `分词器的词表缺少未知词标记 ${quoted(token)}。${AGAIN}`,
  "text.tokenizerToken": ({ model, token }) =>
    `${model} 的词表缺少标记 ${token}。请重新下载模型，或补上它的 tokenizer.json。`,
  "text.tokenizerPattern": ({ pattern }) => `不支持分词器的正则表达式 ${quoted(pattern)}，请换一个模型。`,
};
