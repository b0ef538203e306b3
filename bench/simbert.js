import { normalizeRows } from "../dist/core/matrix.js";
import { loadEncoder, trainSimbert } from "../dist/index.js";
import { devSet } from "../dist/training/dev.js";
import { spearman } from "./sentence-pairs.js";
import { printTable, scratch } from "./support.js";
import { DISTILBERT, trainingData } from "./training-data.js";

/** Trains at the defaults on STS-B's paraphrases and SNLI's entailments, then finds unseen ones. */
export default async function simbert(pathOf) {
  const { pairs, triplets, test } = trainingData(pathOf, "en");
  const paraphrasesIn = (scored) => scored.filter(({ score }) => score >= 4).map(({ a, b }) => ({ a, b }));
  const out = scratch("simbert");
  console.log(await trainSimbert([...paraphrasesIn(pairs), ...triplets], { encoder: DISTILBERT, out }));

  const unseen = paraphrasesIn(test);
  const { texts, score } = devSet(unseen);
  const rows = [];
  for (const [label, name, pooling] of [
    ["before, cls", DISTILBERT, "cls"],
    ["before, first-last-avg", DISTILBERT],
    ["after", out],
  ]) {
    const encoder = await loadEncoder(name, { pooling, cache: true });
    const rank = await score(normalizeRows(await encoder.encode(texts)));
    rows.push([label, rank.toFixed(3), (await spearman(encoder, test)).toFixed(1)]);
  }
  printTable(["Model", `Mean reciprocal rank among ${unseen.length}`, "STS-B test"], rows);
}
