import { loadEncoder, trainEsimcse, trainSimcse } from "../dist/index.js";
import { sentencePairs } from "../dist/training/examples.js";
import { spearman } from "./sentence-pairs.js";
import { printTable, scratch } from "./support.js";
import { DISTILBERT, EXAMPLES, sampleOf, trainingData } from "./training-data.js";

/** STS-B test before and after one epoch. No dev set chooses the weights. training-speed has unsupervised SimCSE. */
export default async function simcse(pathOf) {
  const [en, zh] = ["en", "zh"].map((language) => trainingData(pathOf, language));
  const sentences = (data, count) => sampleOf(sentencePairs(data.sentences), count).map(({ a }) => a);
  const runs = [
    ["supervised SimCSE", DISTILBERT, en, trainSimcse, sampleOf(en.triplets, EXAMPLES)],
    ["ESimCSE", DISTILBERT, en, trainEsimcse, sentences(en, EXAMPLES)],
    ["unsupervised SimCSE", "google-bert/bert-base-chinese", zh, trainSimcse, sentences(zh, EXAMPLES / 2)],
  ];
  for (const [method, encoder, { test }, train, examples] of runs) {
    const out = scratch(method.replace(" ", "-"));
    const { steps } = await train(examples, { encoder, out, epochs: 1 });
    const scores = [];
    for (const name of [encoder, out])
      scores.push(await spearman(await loadEncoder(name, { cache: true }), test));
    const row = [method, encoder, steps, ...scores.map((score) => score.toFixed(1))];
    printTable(["Method", "Checkpoint", "Steps", "Before (first-last-avg)", "After"], [row]);
  }
}
