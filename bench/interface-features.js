// What interfaces.js measures: for each feature, its items, a usual number of them, and how each interface takes them.
import { setTimeout } from "node:timers/promises";
import * as wenmai from "../dist/index.js";
import { emptyFolder, MINI, MINI_INT8, trainingFeatures } from "./interface-training.js";
import { readRecords, scratch } from "./support.js";

const QUERY = "the navy and its ships";

async function drain(stream) {
  for await (const _ of stream);
}

const posting =
  (path, key = "documents") =>
  (call, items) =>
    call(path, { [key]: items });

async function finishedJob(call, documents) {
  const path = `/v1/jobs/${(await call("/v1/jobs", { documents })).id}`;
  for (let job = await call(path); job.status !== "done"; job = await call(path)) {
    if (job.error) throw new Error(job.error);
    await setTimeout(10);
  }
  return path;
}

const keywords = (items, unit, peer) => ({
  items,
  unit,
  usual: 1000,
  library: (texts) => (texts.length === 1 ? wenmai.keywords(texts[0]) : drain(wenmai.keywordsOfEach(texts))),
  cli: (file) => ["keywords", file],
  http: { send: posting("/v1/keywords") },
  peer,
});

/** By name, a function that prepares the feature. */
export function featuresOf(pathOf) {
  const distinct = (name, field = "text") => [
    ...new Set(readRecords(pathOf(name)).map((record) => record[field])),
  ];
  const passages = () => distinct("en/sotu");
  const headlines = () => distinct("en/bbc", "title");
  const corpus = () => ({ items: passages(), unit: "passage", smallest: 100, usual: 1000 });

  return {
    "keywords, English": () =>
      keywords(passages(), "passage", { name: "rapid-textrank", python: "keywords" }),
    "keywords, Chinese": () =>
      keywords(distinct("zh/thucnews-titles"), "headline", {
        name: "@node-rs/jieba TF-IDF",
        node: "jieba-rs",
      }),
    summarize: () => ({
      items: distinct("en/bbc"),
      unit: "article",
      usual: 100,
      library: (texts) => drain(wenmai.summarizeEach(texts)),
      cli: (file) => ["summarize", file],
      http: { send: posting("/v1/summaries") },
      peer: { name: "sumy TextRank", python: "summarize" },
    }),
    topics: () => ({
      ...corpus(),
      library: (texts) => wenmai.fitTopics(texts),
      cli: (file) => ["topics", file],
      http: { send: async (call, texts) => call(`${await finishedJob(call, texts)}/result`) },
      peer: { name: "scikit-learn LSA and EVoC", python: "topics" },
    }),
    report: () => ({
      ...corpus(),
      library: async (texts) => wenmai.topicReport(await wenmai.fitTopics(texts)),
      cli: (file) => ["topics", file, "--report", scratch("interfaces.html")],
      http: { send: async (call, texts) => call(`${await finishedJob(call, texts)}/report.html`) },
    }),
    async assign() {
      const items = passages();
      const [known, folder] = [items.splice(-2000), emptyFolder()];
      await wenmai.saveTopics(await wenmai.fitTopics(known), folder);
      const model = await wenmai.loadTopics(folder);
      return {
        items,
        unit: "passage",
        usual: 1000,
        library: (texts) => wenmai.assignTopics(model, texts),
        cli: (file) => ["assign", folder, file],
        http: { flags: ["--model", folder], send: posting("/v1/assign") },
        peer: { name: "scikit-learn LSA and k-means", python: "assign", setting: known },
      };
    },
    search: () => ({
      ...corpus(),
      library: (texts) => wenmai.search(texts, QUERY),
      cli: (file) => ["search", file, "--query", QUERY],
      peer: { name: "scikit-learn TF-IDF", python: "search", setting: QUERY },
    }),
    async embed() {
      const encoder = await wenmai.loadEncoder(MINI);
      return {
        items: headlines(),
        unit: "headline",
        usual: 150,
        library: (texts) => encoder.encode(texts),
        cli: (file) => ["embed", file, "--encoder", MINI, "--no-cache", "--format", "npy"],
        http: { flags: ["--encoder", MINI], send: posting("/v1/embeddings", "input") },
        peer: { name: "ONNX Runtime int8", python: "embed", setting: MINI_INT8 },
      };
    },
    match() {
      const articles = distinct("en/bbc");
      return {
        items: articles.slice(1).flatMap((b, at) => (at % 2 === 0 ? { a: articles[at], b } : [])),
        unit: "pair",
        usual: 80,
        library: (pairs) => drain(wenmai.matchPairs(pairs)),
        cli: (file) => ["match", "--pairs", file],
        http: { send: posting("/v1/match", "pairs") },
        peer: { name: "six similarities in scikit-learn", python: "match" },
      };
    },
    events: () => ({
      items: distinct("en/ecb-docs"),
      unit: "article",
      smallest: 5,
      usual: 75,
      library: (texts) => wenmai.findEvents(texts),
      cli: (file) => ["events", file],
      http: { send: posting("/v1/events") },
      peer: { name: "TF-IDF and agglomerative clustering", python: "events" },
    }),
    ...trainingFeatures(pathOf, { corpus, headlines }),
  };
}
