import { writeFileSync } from "node:fs";
import { range } from "../dist/core/arrays.js";
import { loadEncoder, trainSimcse } from "../dist/index.js";
import { batchOrder } from "../dist/training/batches.js";
import { sentencePairs } from "../dist/training/examples.js";
import { DEFAULTS } from "../dist/training/simcse.js";
import { cosines, spearman } from "./sentence-pairs.js";
import {
  median,
  peer,
  printTable,
  ratio,
  saveJson,
  scratch,
  seconds,
  wenmai,
  wholeProcess,
} from "./support.js";
import { DISTILBERT, EXAMPLES, sampleOf, trainingData } from "./training-data.js";

/** One epoch of unsupervised SimCSE. wenmai's time includes loading, tokenizing and saving; PyTorch's is its loop alone. */
export default async function trainingSpeed(pathOf) {
  const { sentences, test } = trainingData(pathOf, "en");
  const texts = sentencePairs(sampleOf(sentencePairs(sentences), EXAMPLES).map(({ a }) => a)).map(
    ({ a }) => a,
  );
  const [ours, theirs] = [scratch("simcse"), scratch("simcse-pytorch")];
  const scoreOf = async (name, options) =>
    (await spearman(await loadEncoder(name, options), test)).toFixed(1);

  async function trained(seed) {
    const start = performance.now();
    await trainSimcse(texts, { encoder: DISTILBERT, out: ours, seed });
    return { time: (performance.now() - start) / 1000, score: await scoreOf(ours) };
  }
  async function pytorch(seed, precision) {
    const order = batchOrder(texts.length, DEFAULTS.batchSize, seed);
    const batches = range(Math.ceil(texts.length / DEFAULTS.batchSize)).map((step) =>
      order(step).map((example) => texts[example]),
    );
    const time = peer(
      "training",
      "simcse",
      DISTILBERT,
      saveJson(batches, "batches"),
      DEFAULTS.rate,
      theirs,
      seed,
      precision,
    );
    return { time, score: await scoreOf(theirs, { pooling: "last-avg" }) };
  }

  // So short a run's score moves by points with the seed.
  const runs = { wenmai: [], "PyTorch, float32": [await pytorch(0, "float32")], "PyTorch, bfloat16": [] };
  for (const seed of range(3)) {
    runs.wenmai.push(await trained(seed));
    runs["PyTorch, bfloat16"].push(await pytorch(seed, "bfloat16"));
  }
  const timeOf = (each) => median(each.map(({ time }) => time));
  printTable(
    ["System", "Time", "wenmai's speed-up", "STS-B test, by seed"],
    [
      ["before, first-last-avg", "", "", await scoreOf(DISTILBERT, { cache: true })],
      ...Object.entries(runs).map(([name, each]) => [
        name,
        seconds(timeOf(each)),
        ratio(timeOf(each) / timeOf(runs.wenmai)),
        each.map(({ score }) => score).join(", "),
      ]),
    ],
  );

  const few = test.slice(0, 50).map(({ a }) => a);
  const own = await (await loadEncoder(ours, { precision: "fp32" })).encode(few);
  const loaded = {
    ...own,
    data: Float32Array.from(peer("training", "encode", ours, saveJson(few, "few")).flat()),
  };
  console.log(
    `\nLeast cosine with sentence-transformers on the saved folder: ${Math.min(...cosines(own, loaded)).toFixed(6)}`,
  );

  // The worst case of the paper's length of 32, since every sentence fills it.
  writeFileSync(scratch("long.txt"), sentences.filter((text) => text.length > 170).join("\n"));
  const flags = `--encoder google-bert/bert-base-uncased --batch-size 64 --max-tokens 30 --steps 2`.split(
    " ",
  );
  const { megabytes } = wholeProcess(
    [...wenmai, "train", "simcse", scratch("long.txt"), ...flags, "--out", scratch("base")],
    1,
  );
  console.log(`bert-base at batch 64, peak memory: ${megabytes} MB`);
}
