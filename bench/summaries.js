import { writeFile } from "node:fs/promises";
import { randomSource } from "../dist/core/random.js";
import { loadEncoder, sentences, summarize } from "../dist/index.js";
import { peer, printTable, ratio, readRecords, saveJson, scratch, seconds, warm } from "./support.js";

const split = (text) => sentences(text).map((sentence) => sentence.text);
const describe = ({ rouge1, length }) => `${rouge1.toFixed(1)} (${Math.round(length)})`;

async function quality(path, peers) {
  const texts = readRecords(path).map(({ text }) => text);
  const scored = (summaries) => describe(peer("summaries", "score_file", path, saveJson(summaries)));
  const cells = [];
  for (const similarity of [undefined, "overlap", "bm25"]) {
    const summaries = await Promise.all(texts.map((text) => summarize(text, { similarity })));
    cells.push(scored(summaries.map((summary) => summary.map(({ text }) => text))));
  }
  cells.push(scored(texts.map((text) => split(text).slice(0, 3))));
  return [
    ...cells,
    ...peers.map((name) => describe(peer("summaries", "run", name, path, saveJson(texts.map(split))))),
  ];
}

async function longDocument(path) {
  const all = readRecords(path).flatMap(({ text }) => split(text));
  const [short, long] = [2000, 20_000].map((count) => all.slice(0, count).join("\n\n"));
  const ours = [
    (await warm(() => summarize(short), 5)).seconds,
    (await warm(() => summarize(long), 5)).seconds,
  ];
  const sumy = peer("summaries", "time_long", saveJson(all.slice(0, 2000)));
  return [
    `${Math.round(1000 * ours[0])} ms`,
    seconds(sumy),
    ratio(sumy / ours[0]),
    `${Math.round(1000 * ours[1])} ms`,
    ratio(ours[1] / ours[0]),
  ];
}

function* vectorLines(words, dimensions) {
  const random = randomSource(0);
  yield `${words} ${dimensions}\n`;
  for (let word = 0; word < words; word++) {
    yield `词${word} ${Array.from({ length: dimensions }, () => (2 * random() - 1).toFixed(6)).join(" ")}\n`;
  }
}

export default async function summarySuite(pathOf) {
  const rows = [];
  for (const name of ["en/cnndm-test", "zh/summaries-cail-news", "zh/summaries-vcsum"]) {
    const peers = ["sumy TextRank", "sumy LexRank", ...(name.startsWith("zh") ? ["textrank4zh"] : [])];
    rows.push([name, ...(await quality(pathOf(name), peers))]);
  }
  printTable(
    [
      "ROUGE-1 (length)",
      "wenmai",
      "overlap",
      "bm25",
      "First three",
      "sumy TextRank",
      "sumy LexRank",
      "textrank4zh",
    ],
    rows,
  );

  printTable(
    ["One document from", "2,000 sentences", "sumy TextRank", "Speed-up", "20,000 sentences", "Growth"],
    [
      ["en/bbc", ...(await longDocument(pathOf("en/bbc")))],
      ["zh/news", ...(await longDocument(pathOf("zh/news")))],
    ],
  );

  const file = scratch("words.vec");
  await writeFile(file, vectorLines(100_000, 300));
  const [ours, gensim] = [
    (await warm(() => loadEncoder(file))).seconds,
    peer("summaries", "time_gensim", file),
  ];
  console.log(
    `\nLoading 100,000 x 300 text vectors: ${seconds(ours)}; gensim ${seconds(gensim)}; ${ratio(gensim / ours)}`,
  );
}
