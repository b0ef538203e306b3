import { expect, test } from "vitest";
import { search, similarity } from "../../src/index.ts";

const best = async (texts, query) => (await search(texts, query)).map(({ document }) => document);

test.each([
  ["不好吃", "这家店的菜真的不太好吃，送餐也很慢", "很好吃"],
  ["好吃", "这家店的菜很好吃，送餐也快", "不好吃"],
  ["not clean", "The bathroom wasn't very clean and smelled of smoke", "Clean room"],
  ["A股", "A股今日下跌", "B股下跌"],
  ["hepatitis B", "hepatitis B vaccine trial", "hepatitis C"],
  ["小米14", "小米14续航测试", "小米13"],
  ["iPhone 15", "iPhone15 battery life", "iPhone 14"],
])("%s finds its own before a shorter look-alike", async (query, own, other) => {
  expect(await best([other, own, "zebra"], query)).toEqual([1, 0]);
});

test("a word still finds the texts that deny it or name one of its kind", async () => {
  expect(await best(["no refund yet", "zebra", "Windows 11 crashed"], "refund windows")).toEqual([0, 2]);
  expect(await similarity("很好吃", "不好吃")).toBeLessThan(0.5);
});

test.each([
  ["@quiet_otter", "RT @quiet_otter: night bus"],
  ["Ann Lee", "The printer is broken.\n\nRegards,\nAnn Lee"],
  ["INC0012345", "Reopened INC0012345"],
  ["Did not answer", "Did not answer"],
])("whoever looks for %s finds it", async (query, text) => {
  expect(await best(["zebra", text], query)).toEqual([1]);
});
