import type { discovery as english } from "../en/discovery.ts";
import { grouped } from "../format.ts";

export const discovery: typeof english = {
  "discovery.sampled": ({ sample, all }) =>
    `已从 ${grouped(sample)} 篇抽样文档中找出主题，现将全部 ${grouped(all)} 篇互不相同的文档归入这些主题。`,
  "discovery.presetHasFewer": ({ wanted, found }) =>
    `不能是 ${wanted}：该预设在这里只找到 ${found} 个簇。请不要超过这个数，或不用预设。`,
  "discovery.tooFewWords": ({ wanted, words }) => `不能是 ${wanted}：可供聚类的词只有 ${words} 个。`,
  "discovery.needsDenseVectors": ({ method }) =>
    `给出的是稀疏向量（如 tfidf），${method} 方法无法使用。请改用稠密向量的编码器。`,
};
