import type { options as english } from "../en/options.ts";

export const options: typeof english = {
  "options.notObject": () => "选项必须是一个对象。",
  "options.unknown": ({ known }) => `不存在。可用的选项有：${known.join("、")}。`,
  "options.needed": () => "不能省略。",
  "options.invalid": ({ value = "这个值", reason }) => `不能是 ${value}：${reason}。`,
  "options.expected": () => "类型或取值不对",
  "options.atLeast": ({ least }) => `不能小于 ${least}`,
  "options.atMost": ({ most }) => `不能大于 ${most}`,
  "options.notTexts": () => "请以字符串数组传入文本。",
  "options.notText": ({ index, type }) => `第 ${index} 段文本的类型是 ${type}，每段文本都必须是字符串。`,
};
