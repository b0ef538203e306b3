/** Models that were fitted on reviews and saved in format 1, with what they then made of some new ones. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { assignTopics, loadEncoder, loadTopics } from "../../src/index.ts";

const FOLDER = join(import.meta.dirname, "..", "fixtures", "format-1", "reviews");
const { texts, topics, vectors } = JSON.parse(readFileSync(join(FOLDER, "expected.json"), "utf8"));

test("a topic model assigns reviews with negations, markup and non-answers as it did", async () => {
  const found = await assignTopics(await loadTopics(join(FOLDER, "topics")), texts);
  const same = found.filter(({ topic }, at) => topic === topics[at]);
  expect(same.length / texts.length).toBeGreaterThanOrEqual(0.95);
});

test("an LSA encoder gives them the vectors that it gave", async () => {
  const { data } = await (await loadEncoder(join(FOLDER, "lsa"))).encode(texts);
  expect([...data]).toEqual(vectors.map((value) => expect.closeTo(value, 2)));
});
