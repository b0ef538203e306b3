import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { keywords, keywordsOfEach } from "../../src/index.ts";
import { jiebaRanking } from "../../src/keywords/jieba.ts";
import { collect } from "../../src/text/corpus/batches.ts";
import { CHINESE_ARTICLE, ENGLISH_ARTICLE } from "../support/articles.ts";
import { themedTexts } from "../support/corpora.ts";
import { expectClose, fixture } from "../support/numbers.ts";
import { awkwardText, SEEDED } from "../support/strings.ts";

const texts = (document, options) => keywords(document, options).map(({ text }) => text);

describe.each(["phrases", "textrank", "jieba", "tfidf"])("the %s method", (method) => {
  test("gives distinct keywords, best first, and no more than exist", () => {
    const all = keywords(CHINESE_ARTICLE, { method, top: 1000 });
    expect(all.length).toBeGreaterThan(3);
    expect(new Set(all.map(({ text }) => text)).size).toBe(all.length);
    expect(all).toEqual(all.toSorted((a, b) => b.score - a.score));
    expect(keywords(CHINESE_ARTICLE, { method, top: 3 })).toEqual(all.slice(0, 3));
    for (const empty of ["", " \n", "the of and", "。。。"]) expect(keywords(empty, { method })).toEqual([]);
  });

  test("gives spans that slice the text and the title", () => {
    fc.assert(
      fc.property(awkwardText, awkwardText, (title, noise) => {
        const text = `${noise}\r\n😀訓練模型需要數據${noise}`;
        const found = keywords({ title, text }, { method, top: 1000 });
        expect(found.length).toBeGreaterThan(0);
        for (const { score, spans, titleSpans = [] } of found) {
          expect(Number.isFinite(score) && spans.length + titleSpans.length > 0).toBe(true);
          for (const span of spans) expect(text.slice(span.start, span.end)).toBe(span.text);
          for (const span of titleSpans) expect(title.slice(span.start, span.end)).toBe(span.text);
        }
      }),
      SEEDED,
    );
  });

  test("obeys stop words and the dictionary", () => {
    expect(texts(CHINESE_ARTICLE, { method, top: 99 }).join()).toContain("神经网络");
    expect(texts(CHINESE_ARTICLE, { method, top: 99, stopWords: ["神经网络"] }).join()).not.toContain(
      "神经网络",
    );
    expect(texts("学习文 脉，研究文 脉，推广文 脉。", { method, dictionary: ["文 脉"] }).join()).toContain(
      "文 脉",
    );
  });

  test("gives a document the same keywords alone, in any batch and on any thread", async () => {
    const documents = [...themedTexts(5000), CHINESE_ARTICLE, "", ENGLISH_ARTICLE];
    const results = await collect(keywordsOfEach(documents, { method, threads: 2 }));
    expect(results.map(({ document }) => document)).toEqual(documents);
    for (const result of results.slice(-50))
      expect(result.keywords).toEqual(keywords(result.document, { method }));
  });

  test("finishes a long text without punctuation or spaces", () => {
    expect(texts("训练模型需要数据".repeat(20_000), { method }).length).toBeGreaterThan(0);
    expect(texts("x".repeat(200_000), { method })).toEqual([]);
  });
});

describe("the default method", () => {
  test("returns whole phrases, and not their pieces", () => {
    const [english, chinese] = [
      texts(ENGLISH_ARTICLE).map((text) => text.toLowerCase()),
      texts(CHINESE_ARTICLE),
    ];
    expect(english.slice(0, 4)).toEqual(
      expect.arrayContaining(["natural language processing", "neural networks"]),
    );
    expect(english.filter((text) => /language|neural/.test(text))).toHaveLength(2);
    expect(chinese.slice(0, 3)).toEqual(expect.arrayContaining(["卷积神经网络", "图像识别"]));
    expect(chinese.filter((text) => /卷积|神经/.test(text))).toHaveLength(1);
  });

  test.each([
    [
      "The Bank of England sets rates. The cost of living is high. The cost of living is up.",
      ["Bank of England", "cost of living"],
    ],
    ["We flew a Boeing 737. The Boeing 737 was new, like my iPhone 15.", ["Boeing 737", "iPhone 15"]],
    ["保护非物质文化遗产，传承非物质文化遗产。", ["非物质文化遗产"]],
    [
      "The committee discussed the use of natural language\nprocessing in the courts.",
      ["natural language processing"],
    ],
  ])("keeps the names in %j whole", (text, names) => {
    expect(texts(text)).toEqual(expect.arrayContaining(names));
  });

  test("groups inflected forms", () => {
    const { spans } = keywords(ENGLISH_ARTICLE).find(({ text }) => text === "neural networks");
    expect(spans.map(({ text }) => text)).toEqual(["neural networks", "neural network", "neural networks"]);
  });

  test("favours the title", () => {
    const rankOf = (document) => texts(document, { top: 99 }).indexOf("显卡");
    expect(rankOf({ title: "显卡", text: CHINESE_ARTICLE })).toBeLessThan(rankOf(CHINESE_ARTICLE));
  });
});

test("corpus statistics lower a word that every document has", async () => {
  const documents = ["zebra water", "zebra house", "zebra money"];
  const firsts = async (options) =>
    (await collect(keywordsOfEach(documents, { method: "tfidf", ...options }))).map(
      (result) => result.keywords[0].text,
    );
  expect(await firsts({})).toEqual(["zebra", "zebra", "zebra"]);
  expect(await firsts({ corpusStatistics: true })).toEqual(["water", "house", "money"]);
});

test("every choice of the TextRank paper changes the ranking", () => {
  const choices = [
    {},
    { window: 4 },
    { windowOver: "kept" },
    { direction: "forward" },
    { direction: "backward" },
    { weighted: true },
    ...["nouns", "nouns-verbs", "all"].map((tags) => ({ tags })),
    ...["adjacent", "none"].map((merge) => ({ merge })),
  ];
  const results = choices.map((choice) =>
    JSON.stringify(
      keywords(`${ENGLISH_ARTICLE} Deep networks use raw vectors.`, {
        method: "textrank",
        top: 99,
        ...choice,
      }),
    ),
  );
  expect(new Set(results).size).toBe(choices.length);
});

test("TextRank links no words across a sentence's end", () => {
  const scores = keywords("Red apples. Green pears.", { method: "textrank", merge: "none" }).map(
    ({ score }) => score,
  );
  expectClose(scores, [1, 1, 1, 1]);
});

test("the jieba method gives jieba's ranking from the same tokens, and its best words from raw text", () => {
  const { text, tokens, ranking } = fixture("jieba");
  const ours = jiebaRanking(tokens);
  expect(ours.map(([word]) => word)).toEqual(ranking.map(([word]) => word));
  expectClose(
    ours.map(([, score]) => score),
    ranking.map(([, score]) => score),
    1e-12,
  );
  expect(texts(text, { method: "jieba", top: 5 })).toEqual(ranking.slice(0, 5).map(([word]) => word));
});

test("reads a stream only as far as it is asked to", async () => {
  let read = 0;
  function* endless() {
    for (;;) yield `${ENGLISH_ARTICLE} ${read++}`;
  }
  for await (const _ of keywordsOfEach(endless())) break;
  expect(read).toBeLessThan(1000);
});

test.each([
  [{ window: 3 }, 'needs the method "textrank"'],
  [{ corpusStatistics: true }, "keywordsOfEach"],
  [{ top: 0 }, '"top" cannot be 0'],
])("refuses %j", (options, message) => {
  expect(() => keywords("text", options)).toThrow(message);
});

test.each([
  ["本报讯（记者张蕊 通讯员李明辉）泸定县的地震救援仍在进行。", /本报|记者|张蕊|李明辉/],
  ["新华社成都9月5日电 泸定县的地震救援仍在进行。\n责任编辑：王芳菲", /新华社|编辑|王芳菲/],
])("bylines and datelines are no keywords: %s", (text, credits) => {
  const found = keywords(text)
    .map((keyword) => keyword.text)
    .join();
  expect(found).toContain("地震");
  expect(found).not.toMatch(credits);
});

test("a subject that fills the end of a long text is among its keywords", () => {
  const opening = themedTexts(300).join(". ");
  const ending = ["spins", "hums", "turns", "rests", "stalls"].map(
    (verb) => `The tidal turbine ${verb} at dusk. `,
  );
  expect(texts(`${opening}. ${ending.join("").repeat(16)}`)).toContain("tidal turbine");
});

test.each([
  [
    "The heater is not safe. The remote is not working, and the heater is loud.",
    /not safe/,
    /(?<!not )safe|(?<!not )working/,
  ],
  ["米饭不新鲜，排骨不好吃，餐具不干净。", /不新鲜/, /(?<!不)(?:新鲜|好吃|干净)/],
])("negation stays with its word in %s", (text, kept, lost) => {
  expect(texts(text).join()).toMatch(kept);
  expect(texts(text).join()).not.toMatch(lost);
});
