import { fitFlow, loadEncoder } from "../dist/index.js";
import { sentencesOf, spearman } from "./sentence-pairs.js";
import { printTable, readRecords } from "./support.js";
import { trainingData } from "./training-data.js";

/** BERT-flow over bert-base's first-last-avg, at the defaults. "Target" is the paper's setting: all of STS-B's sentences. */
export default async function flow(pathOf) {
  const { sentences, test } = trainingData(pathOf, "en");
  const target = ["train", "dev", "test"].flatMap((split) =>
    sentencesOf(readRecords(pathOf(`en/stsb-${split}`))),
  );
  const base = await loadEncoder("google-bert/bert-base-uncased", { cache: true });
  const [probes, rows] = [sentencesOf(test), [["no flow", (await spearman(base, test)).toFixed(1), ""]]];
  const original = await base.encode(probes);
  for (const [name, texts] of Object.entries({ target, "train sentences only": sentences })) {
    const fitted = await fitFlow(texts, base);
    const { data } = await fitted.invert(await fitted.encode(probes));
    const worst = data.reduce((most, value, at) => Math.max(most, Math.abs(value - original.data[at])), 0);
    rows.push([name, (await spearman(fitted, test)).toFixed(1), worst.toExponential(1)]);
  }
  printTable(["Fitted on", "STS-B test", "Largest error of the inverse"], rows);
}
