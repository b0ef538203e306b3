import { describe, expect, test } from "vitest";
import { fitTopics, InputError } from "../../src/index.ts";
import { THEMES, themedTexts, themesOf } from "../support/corpora.ts";
import { dense, purity, randomRows } from "../support/numbers.ts";

const topicsOf = ({ documents }) => documents.map(({ topic }) => topic);
const texts = themedTexts(400);

describe.each(["english", "chinese"])("in %s", (language) => {
  test.each([
    [30, "lsa"],
    [400, "lsa"],
    [400, "tfidf"],
    [6000, "lsa"],
  ])("finds and names the four themes of %i texts with %s", async (count, encoder) => {
    const corpus = themedTexts(count, language);
    const result = await fitTopics(corpus, { encoder });
    expect(result.topics).toHaveLength(4);
    expect(purity(topicsOf(result), themesOf(corpus))).toBeGreaterThan(0.98);
    for (const [theme, words] of THEMES[language].entries()) {
      const { label } = result.topics[result.documents[theme].topic];
      expect(label).toMatch(new RegExp(`^(?:(?:${words.join("|")})[, 、]*)+$`));
    }
  });
});

test("numbers topics by size, and reports every document in order", async () => {
  const documents = texts.filter((_, i) => i % 4 > 0 || i < 200).map((text, i) => ({ id: `d${i}`, text }));
  const result = await fitTopics(documents);
  expect(result.topics.map(({ id, size }) => `${id}:${size}`)).toEqual(["0:100", "1:100", "2:100", "3:50"]);
  expect(result.documents.map(({ id }) => id)).toEqual(documents.map(({ id }) => id));
});

test("each topic has typical documents of its own, and a summary from them", async () => {
  const documents = texts.map((text, i) => ({ id: `d${i}`, text: `The ${text}.` }));
  const result = await fitTopics(documents);
  const topicOf = (match) => result.documents[documents.findIndex(match)].topic;
  for (const { id, typicalDocuments, summary } of result.topics) {
    expect(typicalDocuments.map((typical) => topicOf((document) => document.id === typical))).toEqual([
      id,
      id,
      id,
    ]);
    expect(new Set(summary.map((sentence) => topicOf(({ text }) => text === sentence)))).toEqual(
      new Set([id]),
    );
  }
});

test("is less sure of a document that lies between topics", async () => {
  const { documents } = await fitTopics([...texts, "rocket orbit moon", "rocket flour goal loan"]);
  expect(documents.at(-2).confidence).toBeGreaterThan(0.95);
  expect(documents.at(-1).confidence).toBeLessThan(0.8);
});

test("lists phrases in their usual spelling, without plural twins, stop words or markup", async () => {
  const noisy = texts.map(
    (text, i) => `${i % 5 ? text : text.toLowerCase()} &nbsp; https://example.com/${i % 4}`,
  );
  const { topics, documents } = await fitTopics(noisy, { words: 11 });
  const words = topics[documents[0].topic].words.map(({ text }) => text.replace("rockets", "rocket"));
  expect(words.toSorted()).toEqual(THEMES.english[0].filter((word) => word !== "rockets").toSorted());
});

test("a signature does not name a topic", async () => {
  const signed = texts.map((text, i) =>
    i % 4 ? text : `${text}. Zeta quark vortex nimbus kelvin sonnet marble.`,
  );
  const { topics } = await fitTopics(signed);
  expect(topics.map(({ label }) => label).join()).not.toMatch(/zeta|quark|nimbus|sonnet/i);
});

test("honours stop words, the dictionary and titles", async () => {
  const documents = texts.map((text, i) => ({ title: i % 4 ? "" : "A/B test", text }));
  const result = await fitTopics(documents, { stopWords: ["rocket"], dictionary: ["a/b test"], words: 12 });
  const words = result.topics.flatMap((topic) => topic.words.map(({ text }) => text));
  expect(words).toContain("A/B test");
  expect(words.join()).not.toContain("rocket");
});

test.each([1, 2, 7, 60, 400])("gives exactly %i topics with distinct labels", async (count) => {
  const { topics } = await fitTopics(texts, { topics: count });
  expect(new Set(topics.map(({ label }) => label)).size).toBe(count);
  expect(topics.every(({ size }) => size > 0)).toBe(true);
});

test("broad and fine topics nest around the usual ones", async () => {
  const [broad, usual, fine] = await Promise.all(
    ["broad", undefined, "fine"].map((detail) => fitTopics(texts, { detail })),
  );
  expect(broad.topics.length).toBeLessThan(usual.topics.length);
  expect(fine.topics.length).toBeGreaterThan(usual.topics.length);
  expect(purity(topicsOf(usual), topicsOf(broad))).toBeGreaterThan(0.95);
  expect(purity(topicsOf(fine), topicsOf(usual))).toBeGreaterThan(0.95);
});

test("your own vectors decide the topics, whatever the words say", async () => {
  const vectors = dense(randomRows(400, 20, 1).map((row, i) => row.with(i % 3, 6)));
  const result = await fitTopics(texts, { vectors });
  expect(result.topics).toHaveLength(3);
  expect(
    purity(
      topicsOf(result),
      texts.map((_, i) => i % 3),
    ),
  ).toBe(1);
});

test("outliers are left out only on request, as the preset also does", async () => {
  const vectors = dense(randomRows(400, 8, 1));
  expect(topicsOf(await fitTopics(texts, { vectors }))).not.toContain(-1);
  expect(topicsOf(await fitTopics(texts, { vectors, keepOutliers: true }))).toContain(-1);
  expect(topicsOf(await fitTopics(texts, { vectors, preset: "bertopic" }))).toContain(-1);
});

test("the preset finds the themes, and merges down to a given number", async () => {
  expect(purity(topicsOf(await fitTopics(texts, { preset: "bertopic" })), themesOf(texts))).toBeGreaterThan(
    0.95,
  );
  expect((await fitTopics(texts, { preset: "bertopic", topics: 2 })).topics).toHaveLength(2);
});

test("gives the same result on any number of threads", async () => {
  const corpus = [...themedTexts(6000), ...themedTexts(3000, "chinese")];
  const alone = await fitTopics(corpus, { threads: 1, detail: "fine" });
  for (const threads of [2, 5]) expect(await fitTopics(corpus, { threads, detail: "fine" })).toEqual(alone);
});

describe("small and odd corpora", () => {
  test.each([
    [["The rocket reached orbit."], [0]],
    [
      ["The rocket reached orbit.", "Bake the dough."],
      [0, 1],
    ],
    [
      ["rocket orbit launch", "bake dough oven", "rocket launch moon", "oven dough flour", "moon orbit"],
      [0, 1, 0, 1, 0],
    ],
    [Array.from({ length: 300 }, (_, i) => `Order ${i} has shipped`), Array(300).fill(0)],
    [Array(300).fill("The same text."), Array(300).fill(0)],
    [
      ["", "rocket orbit", " \n", { text: null }, "rocket orbit"],
      [-1, 0, -1, -1, 0],
    ],
    [
      ["the", "of 42"],
      [-1, -1],
    ],
  ])("case %#", async (corpus, expected) => {
    const result = await fitTopics(corpus);
    expect(topicsOf(result)).toEqual(expected);
    for (const { label } of result.topics) expect(label).toMatch(/^[a-z, ]+$/i);
  });

  test("a few texts repeated many times are a topic each", async () => {
    const tickets = ["order refund", "order late", "order damaged"];
    expect((await fitTopics(Array.from({ length: 300 }, (_, i) => tickets[i % 3]))).topics).toHaveLength(3);
  });

  test("blanks and copies change nothing, even with vectors", async () => {
    const corpus = [...texts, ...Array(200).fill(""), ...texts.slice(0, 50)];
    for (const options of [{}, { vectors: dense(randomRows(corpus.length, 8, 1)) }]) {
      const topics = topicsOf(await fitTopics(corpus, options));
      expect(topics.slice(400)).toEqual([...Array(200).fill(-1), ...topics.slice(0, 50)]);
    }
  });
});

test.each([
  [[], {}, "no documents"],
  [["", " "], {}, "All 2 documents are blank"],
  [[{ body: "x" }], {}, "Document 0 has no text"],
  [["rocket", "rocket"], { topics: 2 }, "only 1 of the documents"],
  [["rocket"], { topics: 0 }, '"topics" cannot be 0'],
  [["rocket"], { nrTopics: 2 }, '"nrTopics" does not exist'],
  [["rocket"], { topics: 1, detail: "fine" }, "Choose one"],
  [["rocket"], { vectors: dense([[1], [2]]) }, "Got 2 vectors for 1 documents"],
  [["rocket"], { vectors: dense([[Number.NaN]]) }, "Row 1 of the vectors holds NaN"],
])("refuses %j with %j", async (corpus, options, message) => {
  const error = await fitTopics(corpus, options).catch((reason) => reason);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});

test("reports progress, and stops when aborted", async () => {
  const controller = new AbortController();
  const stages = new Set();
  const onProgress = ({ stage }) => stages.add(stage).has("Clustering") && controller.abort();
  await expect(fitTopics(texts, { signal: controller.signal, onProgress })).rejects.toThrow(/abort/);
  expect([...stages]).toEqual(["Reading words", "Encoding", "Clustering"]);
});
