import { expect, test } from "vitest";
import { range } from "../../src/core/arrays.ts";
import { fitTopics, topicMap } from "../../src/index.ts";
import { themedTexts } from "../support/corpora.ts";

test.each(["lsa", "tfidf"])("with %s, topics are regions, on any number of threads", async (encoder) => {
  // More than are laid out, so that some are placed afterwards.
  const result = await fitTopics([...themedTexts(4000), ""], { topics: 4, encoder });
  const { data } = await topicMap(result, { threads: 1 });
  expect((await topicMap(result, { threads: 2 })).data).toEqual(data);
  expect([...data.slice(-2)]).toEqual([Number.NaN, Number.NaN]);
  expect(data.slice(0, -2).every((value) => value >= 0 && value <= 1)).toBe(true);

  const distance = (a, b) => Math.hypot(data[2 * a] - data[2 * b], data[2 * a + 1] - data[2 * b + 1]);
  const nearest = (row) =>
    range(4000).reduce(
      (best, other) => (other !== row && distance(row, other) < distance(row, best) ? other : best),
      3999,
    );
  const atHome = range(200).filter(
    (row) => result.documents[nearest(row)].topic === result.documents[row].topic,
  );
  expect(atHome.length).toBeGreaterThan(195);
});

test.each([1, 2, 9, 10, 30])("%i documents get finite places, even as copies", async (count) => {
  for (const texts of [themedTexts(count), range(count).map(() => "rocket orbit")]) {
    const { data } = await topicMap(await fitTopics(texts));
    expect(data.length).toBe(2 * count);
    expect(data.every(Number.isFinite)).toBe(true);
  }
});
