import { describe, expect, test } from "vitest";
import { fitTopics, reduceTopics } from "../../src/index.ts";
import { THEMES, themedTexts, themesOf, themeVectors } from "../support/corpora.ts";
import { purity } from "../support/numbers.ts";

const topicsOf = ({ documents }) => documents.map(({ topic }) => topic);
const texts = themedTexts(400);

function expectThemes(result, corpus, language = "english") {
  expect(result.topics).toHaveLength(4);
  expect(purity(topicsOf(result), themesOf(corpus))).toBeGreaterThan(0.95);
  for (const [theme, words] of THEMES[language].entries()) {
    const { label } = result.topics[result.documents[theme].topic];
    expect(words.join(" ").split(" ")).toEqual(expect.arrayContaining(label.split(/,? |、/)));
  }
}

describe.each(["clusters", "lda", "nmf", "top2vec", "word-clusters", "ctm"])("%s", (method) => {
  test.each(["english", "chinese"])("finds and names four themes in %s unaided", async (language) => {
    const corpus = themedTexts(400, language);
    expectThemes(await fitTopics(corpus, { method }), corpus, language);
  });

  test.each([1, 3, 9, 30])("gives exactly %i topics, by size, each with words", async (topics) => {
    const result = await fitTopics(texts, { method, topics });
    const sizes = result.topics.map(({ size }) => size);
    expect(sizes).toHaveLength(topics);
    expect(sizes).toEqual(sizes.toSorted((a, b) => b - a));
    expect(result.topics.every(({ words, typicalDocuments }) => words[0] && typicalDocuments.length)).toBe(
      true,
    );
    expect(result.documents.every(({ confidence }) => confidence >= 0 && confidence <= 1)).toBe(true);
  });

  test("follows the level of detail", async () => {
    expect((await fitTopics(texts, { method, detail: "broad" })).topics).toHaveLength(2);
    expect((await fitTopics(texts, { method, detail: "fine" })).topics.length).toBeGreaterThan(4);
  });

  test("gives blanks no topic, and copies one", async () => {
    const topics = topicsOf(await fitTopics(["", ...texts, " ", texts[0]], { method, topics: 9 }));
    expect([topics[0], topics.at(-2), topics.at(-1)]).toEqual([-1, -1, topics[1]]);
    expect((await fitTopics(["the", "of"], { method })).topics).toEqual([]);
  });

  test.each([1, 2, 5, 30])("handles %i documents, up to a topic each", async (count) => {
    const few = texts.slice(0, count);
    expect(Math.min(...topicsOf(await fitTopics(few, { method })))).toBe(0);
    expect((await fitTopics(few, { method, topics: count })).topics).toHaveLength(count);
    await expect(fitTopics(few, { method, topics: count + 1 })).rejects.toThrow('"topics" cannot be');
  });

  test("gives the same result on any number of threads", async () => {
    const many = themedTexts(6000);
    const [one, three] = [1, 3].map((threads) => () => fitTopics(many, { method, topics: 20, threads }));
    expect(await three()).toEqual(await one());
  });

  test("reports progress, and stops on an abort in its own stage", async () => {
    const stages = [];
    await fitTopics(texts, { method, topics: 4, onProgress: ({ stage }) => stages.push(stage) });
    const last = stages.findLast((stage) => stage !== "Naming");
    const controller = new AbortController();
    const onProgress = ({ stage }) => stage === last && controller.abort();
    await expect(
      fitTopics(texts, { method, topics: 4, onProgress, signal: controller.signal }),
    ).rejects.toThrow("aborted");
  });

  test("can be edited", async () => {
    expect((await reduceTopics(await fitTopics(texts, { method }), 2)).topics).toHaveLength(2);
  });
});

describe.each(["top2vec", "word-clusters"])("%s with other vectors", (method) => {
  const { dimensions, vectorOf } = themeVectors();
  const encode = async (batch) => {
    const data = new Float32Array(batch.length * dimensions);
    for (const [row, text] of batch.entries())
      for (const word of text.split(" "))
        vectorOf(word)?.forEach((x, col) => {
          data[row * dimensions + col] += x;
        });
    return { rows: batch.length, cols: dimensions, data };
  };

  test("encodes words as they are spelled", async () => {
    const batches = [];
    const encoder = { dimensions, encode: (batch) => batches.push(batch) && encode(batch) };
    expectThemes(await fitTopics(texts, { method, encoder, topics: 4 }), texts);
    expect(batches.at(-1)).toContain("NASA");
  });

  test("places words among the caller's vectors", async () => {
    expectThemes(await fitTopics(texts, { method, vectors: await encode(texts), topics: 4 }), texts);
  });
});

test.each([
  [{ method: "lda", encoder: "lsa" }, '"encoder" cannot be used with the method lda'],
  [{ method: "nmf", keepOutliers: true }, '"keepOutliers" cannot be used with the method nmf'],
  [{ method: "top2vec", preset: "bertopic" }, '"preset" cannot be used'],
  [{ method: "word-clusters", seedWords: [["rocket"]] }, '"seedWords" cannot be used'],
  [{ method: "top2vec", encoder: "tfidf" }, "sparse vectors"],
  [{ method: "ctm", encoder: "tfidf" }, "sparse vectors"],
  [{ method: "word-clusters", topics: 300 }, "words to cluster"],
  [{ minTopicSize: 5 }, "belongs to the bertopic preset"],
])("refuses %j", async (options, message) => {
  await expect(fitTopics(texts, options)).rejects.toThrow(message);
});

test("the preset finds no topic smaller than minTopicSize", async () => {
  const { topics } = await fitTopics(themedTexts(24), { preset: "bertopic", minTopicSize: 4 });
  expect(topics.length).toBeGreaterThan(2);
  expect(topics.at(-1).size).toBeGreaterThanOrEqual(4);
});

test.each(["lda", "nmf"])("%s takes a corpus in which some word is only ever negated", async (method) => {
  const texts = themedTexts(40).map((text, at) => (at % 5 ? text : `${text} not tidy`));
  expect((await fitTopics(texts, { method, topics: 4 })).topics).toHaveLength(4);
});
