import type { training as english } from "../en/training.ts";
import { quoted, quotedList } from "../format.ts";

export const training: typeof english = {
  "training.tooFew": ({ least, count, what }) =>
    `训练至少需要 ${least} 个不同的${what}，最好有几千个，但只有 ${count} 个。请提供更多，并确认读取的列是对的。`,

  "training.sentences": () => "句子",
  "training.pairs": () => "句对",
  "training.sides": () => "文本（句对的每一侧分别计算）",
  "training.knownTexts": () => "文本（按模型认识的词元计算）",
  "training.vectors": () => "文本（须含有编码器认识的词）",
  "training.notPairs": ({ place }) => `请以 { a, b } 的形式传入句对，两者都是字符串。${place} 不符合。`,
  "training.needsScores": () => "只适用于带分数的句对。",
  "training.noPositives": () => "没有分数大于 0 的句对，无法知道哪些意思相同。请检查分数列。",
  "training.blankPairs": ({ count }) => `略去了 ${count} 个含空白文本的句对。`,
  "training.unscoredPairs": ({ count }) => `略去了 ${count} 个没有分数的句对。`,
  "training.alikePairs": ({ count, total, least }) =>
    `在 ${total} 个句对中，使用分数不低于 ${least} 的 ${count} 个。`,
  "training.cut": ({ tokens, count, total }) => `${total} 段文本中有 ${count} 段只使用前 ${tokens} 个词元。`,
  "training.fewDevPairs": ({ least }) => `至少需要 ${least} 个完整的句对。`,
  "training.sameDevScores": () => "中所有句对的分数都相同。请去掉分数，或加入分数不同的句对。",
  "training.blankDevPairs": ({ count }) => `验证集中略去了 ${count} 个文本或分数为空的句对。`,

  "training.startingFrom": ({ model }) => `从 ${model} 开始训练。`,
  "training.notTransformer": ({ model }) =>
    `${model} 不是 Transformer。请指定 BERT 系列的模型，或使用 neural。`,
  "training.poolingNeeded": ({ model }) => `不能省略，因为 ${model} 自带的池化方式无法训练。`,
  "training.residual": ({ model }) => `${model} 的全连接层带残差连接，wenmai 无法训练。请换一个模型。`,
  "training.alreadyTrained": ({ model }) =>
    `${model} 已经针对句子训练过，纯文本对它改变不大，用句对效果更好。`,
  "training.replacesStart": () => "会覆盖作为起点的模型。请换一个文件夹。",
  "training.stepsAndEpochs": () => "不能与训练轮数同时指定，请二选一。",
  "training.tooMuchMemory": ({ size, gigabytes }) =>
    `为 ${size} 时约需 ${gigabytes} GB 内存，超出了本机的容量。请调小。`,
  "training.sampled": ({ steps, count, total }) =>
    `将训练 ${steps} 步，只用到 ${total} 个样本中的约 ${count} 个。指定训练轮数即可用上全部样本。`,
  "training.devScore": ({ step, score }) => `第 ${step} 步：验证集得分 ${score.toFixed(4)}。`,
  "training.noGain": () => "没有哪一步超过最初的验证集得分，因此按原样保存权重。",
  "training.diverged": ({ how, rate, kept }) =>
    `训练发散：${how}。请尝试低于 ${rate} 的学习率。${kept ?? ""}`,
  "training.lossClimbed": ({ step, from, to }) => `第 ${step} 步时损失从 ${from} 变成了 ${to}`,
  "training.collapsed": ({ step }) => `到第 ${step} 步时，所有文本的向量都几乎相同`,
  "training.keptStep": ({ step, folder }) => `第 ${step} 步的模型保存在 ${folder}。`,
  "training.done": ({ steps, loss, kept, out }) =>
    `训练了 ${steps} 步，损失为 ${loss}。${kept ?? ""}使用方法：--encoder ${out}`,
  "training.keptBest": ({ step, score }) => `保留了第 ${step} 步，其验证集得分为 ${score.toFixed(4)}。`,
  "training.saved": ({ dimensions, out }) => `已保存 ${dimensions} 维的编码器。使用方法：--encoder ${out}`,

  "checkpoint.resuming": ({ step, steps, folder }) =>
    `从 ${folder} 中保存的第 ${step} 步继续，共 ${steps} 步。`,
  "checkpoint.keeping": ({ step, folder }) => `第 ${step} 步已保存到 ${folder}。再次运行同一命令即可继续。`,
  "checkpoint.missing": ({ folder }) =>
    `${folder} 要用来存放检查点，但其中是别的内容。请移走或删除它，或保存到别处。`,
  "checkpoint.damaged": ({ folder }) => `${folder} 中的检查点已损坏。请移走或删除它，或保存到别处。`,
  "checkpoint.otherRun": ({ folder, step }) =>
    `${folder} 中是另一次训练的第 ${step} 步，那次的数据、模型或设置与本次不同。要继续，请沿用那次的设置；要重新开始，请保存到别处，或移走、删除该文件夹。`,

  "pairs.taken": ({ columns, source }) => `句对取自 ${source} 的 ${quotedList(columns)} 列。`,
  "pairs.withTextField": () => "不能与 --text-field 同时使用。",
  "pairs.badFields": () => "应为两个或三个不同的列名，用逗号分隔。",
  "pairs.noSuchColumn": ({ columns }) => `指定的列不在 ${quotedList(columns)} 之中。`,
  "pairs.noColumns": ({ source, columns }) =>
    `在 ${source} 中没有找到句对。${columns.length > 1 ? `请用 --pair-fields 从 ${quotedList(columns)} 中指定两列。` : "请提供含 a、b 两列的表格。"}`,
  "pairs.orPairFields": ({ reason }) => `${reason}如果是句对，请用 --pair-fields 指定两列。`,
  "pairs.missingColumn": ({ column, record, source }) =>
    `${source} 的第 ${record} 条记录没有 ${quoted(column)}。请让所有输入的列保持一致。`,
  "pairs.notText": ({ column, cell, record, source }) =>
    `${source} 的第 ${record} 条记录中，${quoted(column)} 的内容 ${quoted(cell)} 不是文本。`,
  "pairs.notScore": ({ column, cell, record, source }) =>
    `${source} 的第 ${record} 条记录中，${quoted(column)} 的内容 ${quoted(cell)} 既不是数字，也不是“是”或“否”。请改正，或把 --score-field 设为别的列或 none。`,
  "pairs.maybeScores": ({ source, columns }) =>
    `${source} 中的 ${quotedList(columns)} 可能是相似度。若是，请用 --score-field 指定，或把列名改为 "score"；若每个句对意思都相同，请用 --score-field none。`,
  "pairs.maybeClasses": ({ column }) =>
    `${quoted(column)} 的值是 0、1、2，可能是类别。若 2 表示最相似，请加上 --min-score 2；否则请改写成 entailment、neutral 和 contradiction。`,

  "simbert.wrongModel": ({ model }) =>
    `SimBERT 需要使用 WordPiece 的 BERT、ERNIE 或 DistilBERT，而 ${model} 不是。可以试试 google-bert/bert-base-chinese 或 google-bert/bert-base-uncased。`,
  "simbert.noHead": ({ model }) => `${model} 没有预测词的输出层，要训练很久才能学会生成句子。`,
  "paraphrase.cannotWrite": ({ model }) =>
    `${model} 不能生成文本。请指定 SimBERT 模型，例如 \`wenmai train simbert\` 训练出的模型。`,
  "paraphrase.blank": () => "文本是空的。请给出要改写的句子。",
  "paraphrase.tooLong": ({ tokens, most }) =>
    `文本有 ${tokens} 个词元，最多只能有 ${most} 个。请一次只给一个句子。`,
  "paraphrase.none": () => "模型没有写出有把握的改写。请用类似的句子再多训练一些。",
};
