/** No option is dead. Those of files, transformers and training are tried beside their own tests. */
import { describe, expect, test } from "vitest";
import { range } from "../src/core/arrays.ts";
import * as wenmai from "../src/index.ts";
import { segmentsOf } from "../src/text/asides/segments.ts";
import { ENGLISH_ARTICLE } from "./support/articles.ts";
import { themedTexts } from "./support/corpora.ts";
import { firePairs, fireReports } from "./support/news.ts";
import { dense, randomRows, sparse } from "./support/numbers.ts";

const article = `${ENGLISH_ARTICLE} Neural networks read raw text, and neural networks read speech.\n> Rocket fuel! Neural networks read rocket fuel and olive oil, and a model of rocket fuel.`;
const texts = [...themedTexts(160), ...themedTexts(40, "chinese"), article];
const dated = texts.map((text, at) => ({ text, date: `0${1 + (at % 3)}/0${1 + (at % 7)}/2024` }));
const topics = await wenmai.fitTopics(dated);
const points = dense(randomRows(120, 3, 1));
const fires = fireReports(8, 4).map((report, at) => ({ ...report, date: `0${1 + (at % 3)}/01/2024` }));
const pairs = firePairs(fires, 8);
const contraryMatcher = await wenmai.trainMatcher(pairs.map((pair) => ({ ...pair, label: !pair.label })));
const graph = { vertices: 4, sources: [0, 0, 1, 2, 2], targets: [1, 2, 2, 0, 3], directed: true };

const collect = async (stream) => {
  const items = [];
  for await (const item of stream) items.push(item);
  return items;
};
const wordLists = (stop, term) => ({ stopWords: [[stop]], dictionary: [[term]] });
const reading = (stop, term) => ({
  ...wordLists(stop, term),
  keepBoilerplate: [true],
  learned: [{ boilerplate: segmentsOf(ENGLISH_ARTICLE).map(({ hash }) => hash) }],
});
const textrank = { method: "textrank" };
const weighting = {
  wordNgrams: [2],
  charNgrams: [[2, 3]],
  hanCharacters: [false],
  sublinear: [false],
  minDocuments: [2],
  ...wordLists("rocket", "olive oil"),
};
const judging = { level: ["story"], model: [contraryMatcher], ...wordLists("smoke", "update number") };

/** For each function: a call, and for each option a value and any other options that it needs. */
const JOBS = {
  keywords: [
    (options) => collect(wenmai.keywordsOfEach([article, texts[0]], options)),
    {
      top: [2],
      method: ["tfidf"],
      corpusStatistics: [true],
      window: [5, textrank],
      windowOver: ["kept", textrank],
      direction: ["forward", textrank],
      weighted: [true, textrank],
      tags: ["nouns", textrank],
      merge: ["none", textrank],
      ...reading("neural", "great deal of electricity"),
    },
  ],
  summarize: [
    (options) => wenmai.summarize(article, options),
    {
      sentences: [1],
      words: [15],
      characters: [90],
      ratio: [0.2],
      query: ["weather"],
      similarity: ["overlap"],
      encoder: ["lsa"],
      ...reading("neural", "raw text"),
    },
  ],
  fitTopics: [
    (options) =>
      wenmai.fitTopics(
        texts.map((text, at) => ({ text, rating: at % 5, code: at < 2 ? "first" : "" })),
        options,
      ),
    {
      method: ["nmf"],
      encoder: ["tfidf"],
      vectors: [dense(randomRows(texts.length, 4, 1))],
      topics: [2],
      detail: ["broad"],
      keepOutliers: [true, { vectors: dense(randomRows(texts.length, 4, 1)) }],
      preset: ["bertopic"],
      minTopicSize: [30, { preset: "bertopic" }],
      words: [2],
      measure: ["rating"],
      unit: ["passage"],
      where: ["rating<3"],
      codebook: [["space"]],
      codeField: ["code"],
      newTopics: [false, { codebook: ["space"] }],
      seedWords: [[["speech"]]],
      label: [() => "named"],
      namer: [() => "named"],
      seed: [1, { topics: 15 }],
      ...reading("rocket", "rocket orbit"),
    },
  ],
  topicsOverTime: [
    (options) => wenmai.topicsOverTime(topics, { dateOrder: "day-first", ...options }),
    {
      by: [texts.map((_, at) => at % 3)],
      period: ["quarter"],
      dateOrder: ["month-first"],
      globalTuning: [false],
      evolutionTuning: [false],
    },
  ],
  topicsByGroup: [
    (options) =>
      wenmai.topicsByGroup(
        topics,
        texts.map((_, at) => at % 3),
        options,
      ),
    { globalTuning: [false] },
  ],
  search: [
    (options) =>
      wenmai.search(
        [...texts, ...range(300).map((n) => `rocket model${n} part${n % 7}`)],
        "rocket and olive oil",
        options,
      ),
    { top: [1], encoder: ["lsa"], seed: [1, { encoder: "lsa" }], ...wordLists("rocket", "olive oil") },
  ],
  match: [
    (options) => wenmai.match(fires[0], fires[8], options),
    { ...judging, threshold: [0.999999], evidence: [false] },
  ],
  findEvents: [
    (options) => wenmai.findEvents(fires, { dateOrder: "day-first", ...options }),
    { ...judging, threshold: [0.999999], days: [0], dateOrder: ["month-first"] },
  ],
  conceptGraph: [
    (options) => wenmai.conceptGraph(article, options),
    { communities: [true], oneConcept: [true], ...wordLists("neural", "raw text") },
  ],
  trainMatcher: [
    async (options) => (await wenmai.trainMatcher(pairs, { epochs: 1, ...options })).weights,
    {
      communities: [true],
      oneConcept: [true],
      focus: [false],
      meaning: [false],
      ...Object.fromEntries(["graph", "terms", "facts", "gcn", "whole"].map((part) => [part, [false]])),
      wordVectors: ["lsa"],
      encoder: ["lsa"],
      dev: [pairs.slice(0, 20)],
      epochs: [3],
      seed: [1],
      ...wordLists("smoke", "update number"),
    },
  ],
  fitTfidf: [async (options) => (await wenmai.fitTfidf(texts, options)).vectors, weighting],
  fitLsa: [
    async (options) => (await wenmai.fitLsa(texts, { dimensions: 8, ...options })).vectors,
    { ...weighting, dimensions: [4], seed: [1] },
  ],
  umap: [
    (options) => wenmai.umap(points, { epochs: 20, ...options }),
    { dimensions: [2], neighbours: [5], minDistance: [0.5], epochs: [10], seed: [1] },
  ],
  hdbscan: [
    (options) => wenmai.hdbscan(dense(randomRows(300, 2, 1)), options),
    { minClusterSize: [4], minSamples: [2], selection: ["leaves", { minClusterSize: 4 }] },
  ],
  pageRank: [
    (options) => wenmai.pageRank(graph, options),
    {
      damping: [0.5],
      teleport: ["classic"],
      personalization: [[1, 0, 0, 0]],
      tolerance: [0.1],
      maxIterations: [2],
    },
  ],
  ctfidf: [
    (options) => wenmai.ctfidf(sparse([range(4), [3, 0, 1, 2]]), options),
    { bm25: [true], squareRoot: [true] },
  ],
};

/** Every long call takes these, so that one set can be passed on. Only a seed may change a result, where there is chance. */
const OF_THE_RUN = ["seed", "threads", "signal", "onProgress", "onNote"];
/** These are tried against a mock server, beside the tests of encoders and of the namer. */
const OF_SERVERS = ["encoderModel", "llm", "llmModel", "cache"];

describe.each(Object.entries(JOBS))("%s", (_, [call, cases]) => {
  test("has no option that is not tried here", async () => {
    const refusal = await (async () => call({ unknown: 1 }))().catch((error) => error.message);
    const options = /Choose from: (.*)\./.exec(refusal)[1].split(", ");
    expect(
      options.filter((option) => ![...OF_THE_RUN, ...OF_SERVERS].includes(option) && !(option in cases)),
    ).toEqual([]);
  });

  test.each(Object.entries(cases))("%s changes the result", async (option, [value, needed = {}]) => {
    const [usual, changed] = [await call(needed), await call({ ...needed, [option]: value })];
    expect(JSON.stringify(changed) === JSON.stringify(usual)).toBe(false);
  });
});
