import type { encoders as english } from "../en/encoders.ts";
import { quoted, quotedList } from "../format.ts";

export const encoders: typeof english = {
  "encoders.nameNeeded": () => "请指定编码器：built-in、neural、仓库中的模型、文件夹、文件或服务器的 URL。",
  "encoders.needed": () =>
    "不能省略：可以是 built-in、neural、仓库中的模型、模型文件夹、词向量文件或服务器的 URL。",
  "encoders.fittedAnew": ({ encoder }) =>
    `"${encoder}" 每次都按语料重新拟合，不同次运行的向量无法比较。请用 \`wenmai train lsa\`（代码中为 fitLsa）保存一个固定的编码器，或改用 built-in 或 neural。`,
  "encoders.using": ({ model }) => `使用模型 ${model}。`,
  "encoders.needsTransformer": () => "只适用于 Transformer 编码器，例如 neural。",
  "encoders.noConfig": ({ model }) => `${model} 中没有 config.json。请指定包含完整模型的文件夹或仓库模型。`,
  "encoders.lostConfig": ({ model }) => `${model} 的 config.json 丢失了。请重新复制或训练。`,
  "encoders.holdsTopics": ({ model }) => `${model} 是主题模型，不是编码器。请配合 \`wenmai assign\` 使用。`,
  "encoders.holdsMatcher": ({ model }) =>
    `${model} 是匹配模型，不是编码器。请配合 \`wenmai match --model\` 使用。`,
  "encoders.notCached": ({ reason }) => `向量未能写入缓存。${reason}`,
  "encoders.noTable": ({ model }) => `${model} 中没有词向量表。请重新获取。`,
  "encoders.tooFewVectors": ({ tokens, vectors }) =>
    `模型有 ${tokens} 个词元，却只有 ${vectors} 个向量。请重新获取。`,

  "transformer.plainPooling": ({ model, pooling }, name) =>
    `${model} 没有规定池化方式，因此采用 ${pooling}。可用 ${name("pooling")} 另选。`,
  "transformer.int8": (_, name) =>
    `采用 int8 计算：速度更快，对这个模型也足够准确。需要精确的向量时，请把 ${name("precision")} 设为 fp32。`,
  "transformer.e5Prompts": ({ model }, name) =>
    `E5 模型需要 "query: " 和 "passage: " 两个前缀，而 ${model} 没有自带。请用 ${name("queryPrompt")} 和 ${name("documentPrompt")} 指定。`,
  "transformer.cut": ({ count, total, tokens, ids }) =>
    `${total} 段文本中有 ${count} 段被截短到 ${tokens} 个词元（编号 ${ids.join("、")}${count > ids.length ? " 等" : ""}）。`,
  "transformer.longPrompt": ({ tokens }) => `前缀占了模型可读的 ${tokens} 个词元的一半以上。请缩短。`,
  "transformer.unknownArchitecture": ({ model, type, types }) =>
    `wenmai 无法运行 ${model} 的 ${quoted(type)} 架构。请选择以下类型的模型：${types.join("、")}；或者用模型服务器运行它，再把 URL 指定为编码器。`,
  "transformer.unknownSetting": ({ model, file, setting, value }) =>
    `wenmai 不支持 ${model} 的 ${file} 中的设置 ${quoted(setting)} = ${value}。请换一个模型，或用模型服务器运行它。`,
  "transformer.unknownModules": ({ model, modules }) =>
    `wenmai 无法运行 ${model} 的模块组合 ${quotedList(modules)}。请换一个模型，或用模型服务器运行它。`,
  "transformer.noPooler": ({ model }) =>
    `${model} 没有 pooler 层。请改用 cls、last-avg 或 first-last-avg 池化。`,
  "transformer.badWeights": ({ model, weights }) =>
    `${model} 的权重 "${weights}" 与 config.json 不符。请重新获取两者。`,
  "transformer.missingWeights": ({ model, weights }) =>
    `${model} 的权重中缺少 "${weights}"。请确认权重与 config.json 配套。`,
  "transformer.tooManyTokens": ({ model }) => `${model} 的分词器词元数多于权重中的词元数。请重新获取两者。`,

  "saved.unsavable": () => "只有 LSA、白化、flow 和静态编码器可以保存。",
  "saved.ownEncoder": () => "自定义的编码器无法保存。请基于 loadEncoder 或 fitLsa 得到的编码器。",
  "saved.noSharedWords": () =>
    "没有任何词同时出现在两篇不同的文档中，因此没有可保存的内容。请提供更多文档，并检查文本列。",
  "saved.newerFormat": ({ model, format }) => `${model} 是用更新的格式（${format}）保存的。请升级 wenmai。`,
  "saved.damagedWeights": ({ model }) => `${model} 的权重已损坏。请重新复制或保存模型。`,
  "saved.damagedSettings": ({ model, file }) => `${model} 的 ${file} 已损坏。请重新获取模型。`,
  "saved.missingFile": ({ model, file }) => `${model} 缺少 ${file}。请重新获取模型。`,
  "saved.badShape": ({ model, weights }) => `${model} 的权重 "${weights}" 与其设置不符。请重新训练或复制。`,
  "saved.needsBase": ({ model, base, reason }) => `${model} 需要编码器 ${base}。${reason}`,
  "saved.baseChanged": ({ model, base }) => `${model} 是基于 ${base} 拟合的，但后者已经改变。请重新训练。`,
  "saved.damagedFlow": ({ model }) => `${model} 中的 flow 已损坏。请重新训练。`,

  "fitting.needsEncoder": () => "请传入作为基础的编码器，例如 loadEncoder 的返回值。",
  "fitting.needsTeacher": () => "静态编码器要从 Transformer 蒸馏得到。请指定一个，例如 neural。",
  "fitting.whitenSparse": () => "TF-IDF 维数太高，无法白化。请改用会降维的 LSA。",
  "fitting.whitenAlike": () => "白化需要各不相同的文本，最好有几千段。请提供更多。",
  "fitting.fewerDimensions": ({ dimensions }) =>
    `向量只在 ${dimensions} 个维度上有变化，白化后只保留这么多维。`,
  "fitting.flowSparse": () => "flow 需要至少二维的稠密向量。",
  "fitting.flowDimensions": ({ given, dimensions }) =>
    `向量是 ${given} 维的，而 flow 是 ${dimensions} 维的。`,

  "embed.badExtension": () => "必须以 .npy、.jsonl 或 .json 结尾，除非用 --format 指明格式。",
  "embed.npyOnTerminal": () => "不能省略：终端无法显示 npy。",
};
