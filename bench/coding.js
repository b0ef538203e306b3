import { sampleOf } from "../dist/core/random.js";
import { editTopics, fitTopics, reviewOrder } from "../dist/index.js";
import { code, codesIn, codingTask, macroF1 } from "./coding-task.js";
import { peer, printTable, readRecords, saveJson, seconds, warm } from "./support.js";

const SETS = [
  "en/banking77",
  "zh/shopping",
  "zh/thucnews-titles",
  "en/restaurants",
  "en/nhs-survey",
  "zh/dining",
];
const REVIEW = { rows: 200, batch: 20 };

export default async function run(pathOf) {
  const read = (name) => {
    const records = readRecords(pathOf(name));
    const keys = records.map((_, row) => Math.imul(row + 1, 0x9e3779b1) >>> 0);
    return [...records.keys()].sort((a, b) => keys[a] - keys[b]).map((row) => records[row]);
  };
  await compareCoding(read);
  await compareReview(codingTask(read("en/banking77"), 0));
  await timeCorrection(read("zh/thucnews-titles").slice(0, 10_000));
}

async function compareCoding(read) {
  const rows = [];
  for (const name of SETS) {
    for (const examples of [0, 5]) {
      const task = codingTask(read(name), examples);
      const found = [
        codesIn(await code(task)),
        codesIn(await code(task, { encoder: "neural" })),
        ...peer("coding", "baselines", saveJson(task)),
      ];
      rows.push([name, examples, ...found.map((codes) => macroF1(task, codes).toFixed(1))]);
    }
  }
  printTable(["Corpus", "Coded rows a code", "wenmai", "wenmai, neural", "N-grams", "MiniLM"], rows);
}

/** Accuracy over all rows, and over the uncorrected ones, after corrections that are offered or taken at random. */
export async function compareReview(task) {
  const start = await code(task);
  const random = sampleOf(task.rows.length, REVIEW.rows, 0);
  const choices = {
    None: async () => [],
    "At random": async (_, done) => random.slice(done, done + REVIEW.batch),
    Offered: async (analysis) =>
      (await reviewOrder(analysis, { count: REVIEW.batch })).map(({ index }) => index),
  };
  const rows = [];
  for (const [name, choose] of Object.entries(choices)) {
    const corrected = [];
    let analysis = start;
    for (let done = 0; done < REVIEW.rows; done += REVIEW.batch) {
      const chosen = await choose(analysis, done);
      const corrections = chosen.map((index) => ({
        documents: [{ index }],
        label: task.rows[index].labels[0],
      }));
      if (corrections.length > 0) analysis = await editTopics(analysis, { type: "correct", corrections });
      corrected.push(...chosen);
    }
    const right = codesIn(analysis).filter(([label], row) => label === task.rows[row].labels[0]).length;
    const shares = [
      right / task.rows.length,
      (right - corrected.length) / (task.rows.length - corrected.length),
    ];
    rows.push([name, ...shares.map((share) => (100 * share).toFixed(1))]);
  }
  printTable(["Corrections", "Accuracy", "On the other rows"], rows);
}

export async function timeCorrection(records) {
  const texts = records.map(({ text }) => text);
  const codebook = [...new Set(records.map(({ label }) => label))];
  const rows = [];
  for (const [name, options] of Object.entries({ "Found topics": {}, "A codebook": { codebook } })) {
    const analysis = await fitTopics(texts, options);
    const corrections = (await reviewOrder(analysis, { count: REVIEW.batch })).map(
      ({ index, alternatives }) => ({
        documents: [{ index }],
        topic: alternatives[0],
      }),
    );
    rows.push([
      name,
      seconds((await warm(() => editTopics(analysis, { type: "correct", corrections }))).seconds),
    ]);
  }
  printTable([`${texts.length} documents`, "A refit after corrections"], rows);
}
