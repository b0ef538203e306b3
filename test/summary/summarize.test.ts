import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { range } from "../../src/core/arrays.ts";
import { wordAverageEncoder } from "../../src/encoders/word-average.ts";
import { sentences, summarize, summarizeEach, summarizeTogether, tokenize } from "../../src/index.ts";
import { tfidfWeights, wordGraph } from "../../src/summary/word-similarity.ts";
import { collect } from "../../src/text/corpus/batches.ts";
import { CHINESE_ARTICLE, ENGLISH_ARTICLE } from "../support/articles.ts";
import { THEMES, themedTexts, themeVectors } from "../support/corpora.ts";
import { dot, expectClose, randomRows, rowsOf, sparse } from "../support/numbers.ts";
import { awkwardText, SEEDED } from "../support/strings.ts";

const texts = async (document, options) => (await summarize(document, options)).map(({ text }) => text);
const asSentences = (lines) =>
  lines.map((line, i) => `We saw ${line.split(" ").slice(0, 12).join(" ")} (x${i}).`).join(" ");

describe.each([
  ["TF-IDF", {}],
  ["overlap", { similarity: "overlap" }],
  ["BM25", { similarity: "bm25" }],
  ["LSA", { encoder: "lsa" }],
  ["word vectors", { encoder: wordAverageEncoder(themeVectors(), {}) }],
])("by %s", (_, options) => {
  test("any text that is not blank gives exact spans in order, with finite scores", async () => {
    await fc.assert(
      fc.asyncProperty(awkwardText, async (text) => {
        const summary = await summarize(text, options);
        expect(summary.length > 0).toBe(text.trim() !== "");
        expect(summary).toEqual(summary.toSorted((a, b) => a.start - b.start));
        for (const sentence of summary) {
          expect(text.slice(sentence.start, sentence.end)).toBe(sentence.text);
          expect(sentence.score >= 0 && sentence.score <= 1).toBe(true);
        }
      }),
      { ...SEEDED, numRuns: 100 },
    );
  });

  test.each([100, 1000])(
    "finds the main subject of %i sentences of talk, though it comes last",
    async (count) => {
      const all = themedTexts(2 * count);
      const lines = [
        ...all.filter((_, i) => i % 4 > 0 && i < count * 0.8),
        ...all.filter((_, i) => i % 4 === 0),
      ];
      const summary = await texts(asSentences(["Xqzt vbnm wrrk", ...lines]), options);
      expect(summary).toHaveLength(3);
      for (const sentence of summary) expect(sentence).toMatch(new RegExp(THEMES.english[0].join("|")));
    },
  );

  test("follows a query", async () => {
    const text = asSentences(themedTexts(120));
    for (const sentence of await texts(text, { ...options, query: "garlic and butter" })) {
      expect(sentence).toMatch(/garlic|butter|flour|oven|dough/);
    }
  });

  test("gives what exists when asked for more, and never a repeat", async () => {
    const text = "The rocket reached orbit. Bake the dough. The rocket reached orbit! Bake the dough.";
    expect(await texts(text, { ...options, sentences: 9 })).toHaveLength(2);
  });
});

test.each([ENGLISH_ARTICLE, CHINESE_ARTICLE])(
  "a report's summary has its lead and not its aside",
  async (article) => {
    const summary = await texts(article);
    expect(summary[0]).toBe(sentences(article)[0].text);
    expect(summary.join()).not.toMatch(/weather|天气/);
  },
);

test("a denial or another figure is no repeat", async () => {
  const text =
    "The drug is safe. The drug is not safe. Sales rose 5% in 2022. Sales rose 40% in 2023. Sales rose 5%.";
  expect(await texts(text, { sentences: 9 })).toHaveLength(4);
});

test.each(["训练模型需要数据", "models need data ", "😀"])(
  "a long stretch of %s without stops is cut into pieces",
  async (unit) => {
    const text = unit.repeat(20_000);
    const [{ text: piece, start, end }] = await summarize(text);
    expect([text.slice(start, end), piece.isWellFormed(), [...piece].length <= 200]).toEqual([
      piece,
      true,
      true,
    ]);
  },
);

test("a title draws the summary towards its words, but is not part of it", async () => {
  const scoreOfLast = async (title) =>
    (await summarize({ title, text: ENGLISH_ARTICLE }, { ratio: 1 })).at(-1);
  const [plain, titled] = [await scoreOfLast(""), await scoreOfLast("Graphics processors and electricity")];
  expect(titled.score).toBeGreaterThan(1.5 * plain.score);
  expect(titled.start).toBe(plain.start);
});

test("length can be in words, characters or a ratio, and is never less than a sentence", async () => {
  const [byWords, byCharacters] = [
    await texts(ENGLISH_ARTICLE, { words: 25 }),
    await texts(CHINESE_ARTICLE, { characters: 50 }),
  ];
  expect([byWords.length, byCharacters.length]).toEqual([2, 2]);
  expect(tokenize(byWords.join(" ")).length).toBeLessThanOrEqual(25);
  expect(byCharacters.join("").length).toBeLessThanOrEqual(50);
  expect(await texts(ENGLISH_ARTICLE, { ratio: 0.6 })).toHaveLength(4);
  expect(await texts(ENGLISH_ARTICLE, { words: 1 })).toHaveLength(1);
  await expect(summarize("", { words: 5, ratio: 0.5 })).rejects.toThrow("Choose one");
});

test("one summary of many documents names each sentence's source, without repeats", async () => {
  const documents = [
    { id: "a", text: "The bridge closed on Monday after the flood. Schools stayed open." },
    { id: "blank", text: "" },
    {
      id: "b",
      text: "The bridge closed on Monday after the flood. Repairs to the bridge will take a month.",
    },
  ];
  const summary = await summarizeTogether(documents, { sentences: 2 });
  expect(summary.map(({ text }) => text.slice(0, 7)).sort()).toEqual(["Repairs", "The bri"]);
  for (const { document, id, start, end, text } of summary) {
    expect([documents[document].id, documents[document].text.slice(start, end)]).toEqual([id, text]);
  }
});

test("a pile's summary passes over a scrap, however well its words fit", async () => {
  const documents = [
    "of the river bridge repairs, and",
    "Engineers began the bridge repairs at dawn on Monday.",
    "Ferries will cross the river until the bridge reopens.",
  ];
  const [{ document }] = await summarizeTogether(documents, { sentences: 1, query: "river bridge repairs" });
  expect(document).toBeGreaterThan(0);
});

test("a batch on two threads gives each document's own summary", async () => {
  const documents = range(2000).map((i) => asSentences(themedTexts(5, "english", i)));
  const results = await collect(summarizeEach(documents, { threads: 2, sentences: 2 }));
  expect(results).toHaveLength(2000);
  for (const { document, sentences } of results.slice(-20))
    expect(sentences).toEqual(await summarize(document, { sentences: 2 }));
});

describe("word graphs equal their formulas", () => {
  const counts = randomRows(12, 9, 1, 0.45).map((row) => row.map((value) => Math.ceil(3 * Math.abs(value))));
  const tfidf = tfidfWeights(sparse(counts));
  const lengths = counts.map((row) => row.reduce((a, b) => a + b));
  const idf = range(9).map((term) => {
    const holders = counts.filter((row) => row[term]).length;
    return Math.log((12 - holders + 0.5) / (holders + 0.5));
  });
  const mean = (values) => values.reduce((a, b) => a + b) / values.length;
  const bm25Term = (b, term) =>
    ((idf[term] < 0 ? Math.max(0, mean(idf) / 4) : idf[term]) * counts[b][term] * 2.5) /
    (counts[b][term] + 1.5 * (0.25 + (0.75 * lengths[b]) / mean(lengths)));

  test.each([
    ["tfidf", (a, b) => dot(rowsOf(tfidf)[a], rowsOf(tfidf)[b])],
    [
      "overlap",
      (a, b) =>
        dot(counts[a].map(Math.sign), counts[b].map(Math.sign)) / Math.log(lengths[a] * lengths[b]) || 0,
    ],
    [
      "bm25",
      (a, b) =>
        dot(
          counts[a],
          range(9).map((term) => bm25Term(b, term)),
        ),
    ],
  ])("%s", (similarity, formula) => {
    const { sources, targets, weights } = wordGraph(sparse(counts), tfidf, similarity);
    const table = counts.map(() => Array(12).fill(0));
    for (const [edge, source] of sources.entries()) table[source][targets[edge]] += weights[edge];
    expectClose(
      table,
      range(12).map((a) => range(12).map((b) => (a === b ? 0 : formula(a, b)))),
    );
  });
});

test("a document with only a title is summarized by it", async () => {
  expect(await summarize({ title: " Dam opens", text: "" })).toEqual([
    { text: "Dam opens", start: 1, end: 10, score: 1, inTitle: true },
  ]);
});

describe("a pile's summary", () => {
  const ways = (count, pattern) =>
    Array.from({ length: count }, (_, at) =>
      pattern.replace(/\{(.*?)\}/g, (_, list, place) => {
        const choices = list.split("|");
        return choices[Math.floor(at / (1 + (place % 3))) % choices.length];
      }),
    );
  const together = async (documents, options) =>
    (await summarizeTogether(documents, options)).map(({ text }) => text);

  test("gives each point room, and the commonest the most", async () => {
    const summary = await together(
      [
        ...ways(
          60,
          "Delivery was {slow|late|delayed} and we waited {ages|hours|forever|all evening|till midnight}.",
        ),
        ...ways(25, "The soup had {leaked|spilled} inside the {bag|box|wrapper}."),
        ...ways(15, "They forgot the {chopsticks|napkins} and the {receipt|spoon|sauce}."),
      ],
      { sentences: 4 },
    );
    const counts = [/Delivery/, /soup/, /forgot/].map(
      (point) => summary.filter((text) => point.test(text)).length,
    );
    expect(counts).toEqual([2, 1, 1]);
  });

  test("of complaints is no praise", async () => {
    const complaints = ways(30, "The speaker {died|failed|broke} after a {day|week|month|year|reboot}.");
    const documents = [...complaints, ...ways(4, "The speaker is {great|perfect} after a week.")];
    expect((await together(documents, { sentences: 2 })).join()).not.toMatch(/great|perfect/);
  });

  test("leaves out non-answers, and says so", async () => {
    const codes = [];
    const documents = [
      ...new Array(20).fill("Did not answer"),
      "Parking costs too much.",
      "The nurses were slow to answer.",
    ];
    const summary = await together(documents, { onNote: (_, { code }) => codes.push(code) });
    expect([summary, codes]).toEqual([documents.slice(20), ["text.placeholders"]]);
  });
});

test("a quoted reply and a byline are no part of a summary, but a handle may stand in a sentence", async () => {
  const mail =
    "Please ask @printdesk about the jam.\n\n> The printer jam is fixed, says the printer desk.\n> Thanks.";
  expect(await texts(mail)).toEqual(["Please ask @printdesk about the jam."]);
  expect(await texts("本报讯（记者张蕊）泸定县的地震救援仍在进行。")).toEqual(["泸定县的地震救援仍在进行。"]);
});
