import { expect, test } from "vitest";
import { fitTopics, mergeTopics, reduceTopics, renameTopics } from "../../src/index.ts";
import { restoreTopics, snapshotOf } from "../../src/topics/snapshot.ts";
import { themedTexts } from "../support/corpora.ts";

test.each(["clusters", "nmf"])("a restored result of %s is edited as the original is", async (method) => {
  const texts = [...themedTexts(60), "", ...themedTexts(2)];
  const options = { topics: 4, method };
  const original = renameTopics(await fitTopics(texts, options), { 3: "Mine" });
  const stored = JSON.parse(JSON.stringify(snapshotOf(original)));
  const restored = await restoreTopics(stored, texts, options);

  expect(snapshotOf(restored)).toEqual(snapshotOf(original));
  const merged = await mergeTopics(restored, [[0, 1]]);
  expect(merged).toEqual(await mergeTopics(original, [[0, 1]]));
  expect(merged.topics.map(({ label }) => label)).toContain("Mine");
  expect(await reduceTopics(restored, 2)).toEqual(await reduceTopics(original, 2));
});
