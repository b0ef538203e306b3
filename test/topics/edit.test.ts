import { expect, test } from "vitest";
import { fitTopics, mergeTopics, reduceTopics, renameTopics, topicTree } from "../../src/index.ts";
import { themedTexts, themesOf } from "../support/corpora.ts";
import { purity } from "../support/numbers.ts";

const texts = themedTexts(400);
const topicsOf = ({ documents }) => documents.map(({ topic }) => topic);
const result = await fitTopics(texts);

test("merging makes one topic of a group, and leaves the old result alone", async () => {
  const before = structuredClone(result);
  const merged = await mergeTopics(result, [[1, 3]]);
  expect(merged.topics.map(({ size }) => size)).toEqual([200, 100, 100]);
  expect(topicsOf(merged)).toEqual(topicsOf(result).map((topic) => [1, 0, 2, 0][topic]));
  expect(result).toEqual(before);
});

test("a given label lasts until its topic is merged", async () => {
  const renamed = renameTopics(result, { 0: "Space", 1: "Food" });
  expect(renamed.topics.map(({ label }) => label)).toEqual([
    "Space",
    "Food",
    result.topics[2].label,
    result.topics[3].label,
  ]);
  const labels = (await mergeTopics(renamed, [[1, 3]])).topics.map(({ label }) => label);
  expect([labels[1], labels.includes("Food")]).toEqual(["Space", false]);
});

test("the tree joins each theme's fine topics first, and reducing follows it", async () => {
  const fine = await fitTopics(texts, { topics: 12 });
  const leavesOf = (branch) => (branch.children.length > 0 ? branch.children.flatMap(leavesOf) : [branch]);
  const root = await topicTree(fine);
  expect(root.size).toBe(400);
  expect(
    leavesOf(root)
      .map(({ label }) => label)
      .sort(),
  ).toEqual(fine.topics.map(({ label }) => label).sort());
  expect((await reduceTopics(fine, 2)).topics.map(({ size }) => size)).toEqual(
    root.children.map(({ size }) => size),
  );
  expect(purity(topicsOf(await reduceTopics(fine, 4)), themesOf(texts))).toBe(1);
});

test("a hook names the topics", async () => {
  const { topics } = await fitTopics(texts, { label: async ({ words }) => words[0].text.toUpperCase() });
  expect(topics.map(({ label }) => label)).toEqual(
    result.topics.map(({ words }) => words[0].text.toUpperCase()),
  );
});

test("seed words get a topic of their own, but not a twin of one that they have", async () => {
  const corpus = texts.map((text, i) => (i % 32 === 2 ? `${text} ice hockey` : text));
  const seedWords = [["Ice hockey"], ["garlic", "ovens"]];
  const seeded = await fitTopics(corpus, { seedWords });
  expect(seeded.topics).toHaveLength(5);
  expect(seeded.topics[seeded.documents[2].topic].label).toContain("ice hockey");
  expect((await fitTopics(corpus, { seedWords, topics: 3 })).topics).toHaveLength(3);
  expect((await fitTopics(corpus)).topics).toHaveLength(4);
});

test.each([
  [() => mergeTopics(result, [[0, 9]]), "no topic 9"],
  [() => mergeTopics(result, [0, 1]), "groups of topic ids"],
  [() => reduceTopics(result, 5), "fit again"],
  [async () => renameTopics(result, { 0: " " }), "not blank"],
  [() => fitTopics(texts, { seedWords: [["zebra"]] }), "zebra"],
])("case %# is refused", async (call, message) => {
  await expect(call()).rejects.toThrow(message);
});
