import { writeFileSync } from "node:fs";
import { range } from "../dist/core/arrays.js";
import { loadEncoder, trainSimcse } from "../dist/index.js";
import { batchOrder } from "../dist/training/batches.js";
import { sentencePairs } from "../dist/training/examples.js";
import { DEFAULTS } from "../dist/training/simcse.js";
import { cosines, spearman } from "./sentence-pairs.js";
import { peer, printTable, ratio, saveJson, scratch, seconds, wenmai, wholeProcess } from "./support.js";
import { DISTILBERT, EXAMPLES, sampleOf, trainingData } from "./training-data.js";

/** One epoch of unsupervised SimCSE. wenmai's time includes loading, tokenizing and saving; PyTorch's is its loop alone. */
export default async function trainingSpeed(pathOf) {
  const { sentences, test } = trainingData(pathOf, "en");
  const texts = sentencePairs(sampleOf(sentencePairs(sentences), EXAMPLES).map(({ a }) => a)).map(
    ({ a }) => a,
  );
  const [ours, theirs] = [scratch("simcse"), scratch("simcse-pytorch")];
  const start = performance.now();
  const { steps } = await trainSimcse(texts, { encoder: DISTILBERT, out: ours });
  const time = (performance.now() - start) / 1000;
  const order = batchOrder(texts.length, DEFAULTS.batchSize, 0);
  const batches = range(steps).map((step) => order(step).map((example) => texts[example]));
  const pytorch = peer("training", "simcse", DISTILBERT, saveJson(batches, "batches"), DEFAULTS.rate, theirs);

  const scoreOf = async (name, options) =>
    (await spearman(await loadEncoder(name, options), test)).toFixed(1);
  printTable(
    ["System", `${steps} steps`, "Speed", "STS-B test"],
    [
      ["before, first-last-avg", "", "", await scoreOf(DISTILBERT, { cache: true })],
      ["PyTorch", seconds(pytorch), "", await scoreOf(theirs, { pooling: "last-avg" })],
      ["wenmai", seconds(time), ratio(pytorch / time), await scoreOf(ours)],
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
