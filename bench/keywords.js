import { Jieba, TfIdf } from "@node-rs/jieba";
import { dict, idf } from "@node-rs/jieba/dict.js";
import { toString as textOf } from "nlcst-to-string";
import nodejieba from "nodejieba";
import { retext } from "retext";
import retextKeywords from "retext-keywords";
import retextPos from "retext-pos";
import { keywords, keywordsOfEach } from "../dist/index.js";
import { peer, printTable, readRecords, saveJson, seconds, wenmai, wholeProcess } from "./support.js";

const fullText = ({ title, text }) => `${title}\n${text}`;
const textsOf = (found) => found.map(({ text }) => text);
const ours = (options) => (records) => records.map((record) => textsOf(keywords(record, options)));
const each = (extract) => (records) => records.map((record) => extract(fullText(record)));

async function onAllCores(records) {
  const found = [];
  for await (const result of keywordsOfEach(records)) found.push(textsOf(result.keywords));
  return found;
}

function inProcess() {
  const [jieba, tfidf, processor] = [
    Jieba.withDict(dict),
    TfIdf.withDict(idf),
    retext().use(retextPos).use(retextKeywords, { maximum: 10 }),
  ];
  const wenmaiRows = {
    "wenmai, one thread": ours({}),
    "wenmai, all cores": onAllCores,
    "wenmai tfidf": ours({ method: "tfidf" }),
    "wenmai textrank": ours({ method: "textrank" }),
  };
  return {
    en: {
      ...wenmaiRows,
      "retext-keywords": each((text) =>
        processor
          .processSync(text)
          .data.keyphrases.map(({ matches }) => matches[0].nodes.map((node) => textOf(node)).join("")),
      ),
    },
    zh: {
      ...wenmaiRows,
      "wenmai jieba": ours({ method: "jieba" }),
      "nodejieba TextRank": each((text) => nodejieba.textRankExtract(text, 10).map(({ word }) => word)),
      "@node-rs/jieba TF-IDF": each((text) =>
        tfidf.extractKeywords(jieba, text, 10).map(({ keyword }) => keyword),
      ),
    },
  };
}

const IN_PYTHON = { en: ["rapid-textrank", "YAKE"], zh: ["jieba TextRank", "jieba TF-IDF"] };

/** Each system warms up on other documents, then sees the test set once: a second pass would flatter caches. */
export default async function keywordSuite(pathOf) {
  const systems = inProcess();
  for (const [name, warmUp, top] of [
    ["en/inspec-test", "en/inspec-train", 10],
    ["zh/keywords-csl-test", "zh/keywords-csl-dev", 5],
    ["zh/keywords-sohu-news", "zh/keywords-csl-dev", 5],
  ]) {
    const [path, language] = [pathOf(name), name.slice(0, 2)];
    const records = readRecords(path);
    const rows = [];
    for (const [system, extract] of Object.entries(systems[language])) {
      // Asking with other options empties wenmai's cache of words.
      keywords("", { stopWords: [system] });
      for (let pass = 0; pass < 3; pass++) await extract(readRecords(pathOf(warmUp)));
      const start = performance.now();
      const found = await extract(records);
      const perSecond = (1000 * records.length) / (performance.now() - start);
      rows.push([system, { perSecond, f1: peer("keywords", "score_file", path, saveJson(found), top) }]);
    }
    for (const system of IN_PYTHON[language])
      rows.push([system, peer("keywords", "run", system, pathOf(warmUp), path, top)]);
    printTable(
      [name, `F1@${top}`, "Documents a second"],
      rows.map(([system, row]) => [system, row.f1.toFixed(1), Math.round(row.perSecond)]),
    );
  }

  const inspec = pathOf("en/inspec-test");
  const paper = peer(
    "keywords",
    "score_like_paper",
    inspec,
    saveJson(ours({ method: "textrank", top: 1000 })(readRecords(inspec))),
  );
  console.log(
    `\nTextRank by the paper's protocol, P/R/F: ${paper.map((value) => value.toFixed(1)).join("/")}`,
  );
  const news = pathOf("zh/news");
  const agreement = peer(
    "keywords",
    "jieba_agreement",
    news,
    saveJson(ours({ method: "jieba" })(readRecords(news).slice(0, 500))),
  );
  console.log(`jieba's ten best found from raw text, on 500 of zh/news: ${(100 * agreement).toFixed(1)}%`);

  const inputs = {
    "One English sentence": saveJson(["Wenmai reads text."], "en"),
    "One Chinese sentence": saveJson(["文脉分析文本。"], "zh"),
    "zh/news": news,
    "en/20ng": pathOf("en/20ng"),
  };
  printTable(
    ["Whole process", "`wenmai keywords`", "`wenmai summarize`"],
    Object.entries(inputs).map(([name, input]) => [
      name,
      ...["keywords", "summarize"].map((command) => {
        const measure = wholeProcess([...wenmai, command, input]);
        return `${seconds(measure.seconds)}, ${measure.megabytes} MB`;
      }),
    ]),
  );
}
