import { expect, test } from "vitest";
import { evaluateTopics, fitTopics, mergeTopics } from "../../src/index.ts";
import { adjustedMutualInformation } from "../../src/topics/views/evaluation/agreement.ts";
import { npmi } from "../../src/topics/views/evaluation/npmi.ts";
import { themedTexts, themesOf } from "../support/corpora.ts";
import { fixture } from "../support/numbers.ts";

const texts = themedTexts(200);
const themes = themesOf(texts);
const result = await fitTopics(texts);

test("NPMI agrees with gensim's c_npmi", () => {
  const gensim = fixture("npmi");
  const offsets = [0];
  for (const text of gensim.texts) offsets.push(offsets.at(-1) + text.length);
  const corpus = { offsets: Int32Array.from(offsets), tokens: Int32Array.from(gensim.texts.flat()) };
  for (const [topic, terms] of gensim.topics.entries())
    expect(npmi(corpus, terms)).toBeCloseTo(gensim.scores[topic], 9);
});

test.each(fixture("agreement"))("agreement is scikit-learn's AMI of $score", ({ first, second, score }) => {
  expect(adjustedMutualInformation(first, second)).toBeCloseTo(score, 9);
});

test("true themes score higher than a merge of them", async () => {
  const found = evaluateTopics(result, { labels: themes });
  const merged = evaluateTopics(await mergeTopics(result, [[0, 1, 2]]), { labels: themes });
  expect(found).toMatchObject({ diversity: 1, agreement: 1 });
  expect(found.coherence).toBeGreaterThan(Math.max(0.1, merged.coherence));
  expect(merged.agreement).toBeLessThan(0.7);
});

test("the figures do not depend on how many words are listed, and there is no agreement without labels", async () => {
  expect(evaluateTopics(await fitTopics(texts, { words: 2 }))).toEqual(evaluateTopics(result));
  expect(evaluateTopics(result)).not.toHaveProperty("agreement");
});

test("unlabelled documents are left out, and 1 is the label '1'", () => {
  const labels = themes.map((theme, at) => [theme, String(theme), null, " ", theme][at % 5]);
  expect(evaluateTopics(result, { labels }).agreement).toBe(1);
});

test("labels that cannot be compared are refused", () => {
  expect(() => evaluateTopics(result, { labels: [1] })).toThrow("1 labels for 200 documents");
  expect(() => evaluateTopics(result, { labels: texts.map(() => null) })).toThrow("no document a label");
});

test.each([[["rocket"]], [["rocket orbit"]], [["the", "of"]]])("%j has finite figures", async (few) => {
  const { coherence, diversity } = evaluateTopics(await fitTopics(few));
  expect([coherence, diversity].every(Number.isFinite)).toBe(true);
});
