import { describe, expect, test } from "vitest";
import { distilStatic, fitTopics, loadEncoder, similarity } from "../../src/index.ts";
import { themedTexts, themesOf } from "../support/corpora.ts";
import { cosine, expectClose, fixture, purity, rowsOf } from "../support/numbers.ts";

const { texts, vectors } = fixture("real-models");

describe.each(Object.entries(vectors))("%s", (name, expected) => {
  test("gives sentence-transformers' vectors in fp32", async () => {
    expectClose(rowsOf(await (await loadEncoder(name, { precision: "fp32" })).encode(texts)), expected, 1e-4);
  });

  test("runs in 8 bits by default, close to those and the same in any batch", async () => {
    const encoder = await loadEncoder(name);
    const found = rowsOf(await encoder.encode([...texts, "A cat is eating some fish.", ...themedTexts(20)]));
    expect(encoder.precision).toBe("int8");
    for (const [row, vector] of expected.entries()) expect(cosine(found[row], vector)).toBeGreaterThan(0.995);
    expect(rowsOf(await encoder.encode(texts.slice(0, 1)))[0]).toEqual(found[0]);
  });
});

test("neural names its model, and finds the same topics in two languages", async () => {
  const notes = [];
  const corpus = [...themedTexts(60), ...themedTexts(60, "chinese")];
  const { documents } = await fitTopics(corpus, {
    encoder: "neural",
    topics: 4,
    onNote: (note) => notes.push(note),
  });
  expect(notes).toEqual([
    expect.stringContaining("paraphrase-multilingual"),
    expect.stringContaining("int8"),
  ]);
  expect(
    purity(
      documents.map(({ topic }) => topic),
      themesOf(corpus),
    ),
  ).toBeGreaterThan(0.95);
});

test("a distilled encoder knows synonyms", async () => {
  const encoder = await distilStatic([], await loadEncoder("sentence-transformers/all-MiniLM-L6-v2"));
  const [near, far] = await Promise.all(
    ["an automobile accident", "a bowl of soup"].map((text) => similarity("a car crash", text, { encoder })),
  );
  expect(near).toBeGreaterThan(far + 0.4);
});
