import { expect, test } from "vitest";
import { range } from "../../src/core/arrays.ts";
import { assignTopics, fitTopics, updateTopics } from "../../src/index.ts";
import { themedTexts } from "../support/corpora.ts";
import { purity } from "../support/numbers.ts";

const topicsOf = (documents) => documents.map(({ topic }) => topic);
const fit = async (texts, options) => topicsOf((await fitTopics(texts, options)).documents);
const texts = themedTexts(240);

/** Texts of three of the words each, no two alike. */
const textsOf = (words, count) =>
  range(count).map((at) =>
    [0, 1, 3]
      .map((step) => words[(at + step * (1 + Math.floor(at / words.length))) % words.length])
      .join(" "),
  );
const HOSPITAL =
  "nurse surgeon ward clinic patient doctor hospital surgery injection ambulance therapy".split(" ");

test("texts that share no word find each other by meaning, across languages too", async () => {
  const fruit = ["apple banana", "mango peach", "grape cherry", "苹果 香蕉", "芒果 桃子", "葡萄 樱桃"];
  const sport = [
    "football referee",
    "basketball coach",
    "tennis champion",
    "足球 裁判",
    "篮球 教练",
    "网球 冠军",
  ];
  expect(await fit([...fruit, ...sport], { topics: 2 })).toEqual([...Array(6).fill(0), ...Array(6).fill(1)]);
});

test("two languages do not part the same themes", async () => {
  const both = [...texts, ...themedTexts(240, "chinese")];
  const topics = await fit(both, { topics: 4 });
  expect(
    purity(
      topics,
      range(480).map((at) => at % 4),
    ),
  ).toBeGreaterThan(0.95);
});

test("words that the table lacks make topics as before", async () => {
  const jargon = (theme) => range(11).map((word) => `zq${"xvk"[theme]}${"bcdfghjlmnp"[word]}w`);
  const topics = await fit(
    range(3).flatMap((theme) => textsOf(jargon(theme), 30)),
    { topics: 3 },
  );
  expect(
    purity(
      topics,
      range(90).map((at) => Math.floor(at / 30)),
    ),
  ).toBe(1);
});

test("a shared Chinese character is no shared word", async () => {
  const { model } = await fitTopics(["发票 报销", "发票 金额", "头发 洗发水", "头发 头皮"]);
  expect(model.space.features).toEqual(["发票", "头发"]);
});

test("the order of the rows changes no grouping, even an arbitrary one", async () => {
  const [forwards, backwards] = [
    await fit(texts, { topics: 11 }),
    (await fit(texts.toReversed(), { topics: 11 })).toReversed(),
  ];
  expect([purity(forwards, backwards), purity(backwards, forwards)]).toEqual([1, 1]);
});

test("true themes are stable, and arbitrary parts of them are not", async () => {
  const stabilities = async (options) =>
    (await fitTopics(texts, options)).topics.map(({ stability }) => stability);
  expect(await stabilities()).toEqual([1, 1, 1, 1]);
  expect(Math.min(...(await stabilities({ topics: 12 })))).toBeLessThan(0.7);
});

test("a text that is repeated very often gets a topic apart from its theme", async () => {
  const topics = await fit([...texts, ...Array(200).fill("rocket launch today")]);
  expect(new Set(topics.slice(240)).size).toBe(1);
  expect(topics.slice(0, 240).filter((topic) => topic === topics[240]).length).toBeLessThan(6);
});

test("a theme too rare for the searched sample still gets its topic", async () => {
  const topics = await fit([
    ...textsOf(HOSPITAL, 18),
    ...themedTexts(9000).map((text) => text.split(" ", 12).join(" ")),
  ]);
  expect(topics.flatMap((topic, row) => (topic === topics[0] ? [row] : []))).toEqual(range(18));
});

test("an update finds a theme of one text in twenty, and none where there is none", async () => {
  const [{ model }, usual] = [await fitTopics(texts), themedTexts(190, "english", 2)];
  const update = await updateTopics(model, [...textsOf(HOSPITAL, 10), ...usual]);
  expect(update.newTopics).toEqual([4]);
  expect(topicsOf(update.documents).lastIndexOf(4)).toBe(9);
  expect(topicsOf(await assignTopics(update.model, ["The nurse called a doctor"]))).toEqual([4]);
  expect((await updateTopics(model, usual)).newTopics).toEqual([]);
});
