import { paraphrase, trainSimbert } from "../dist/index.js";
import { chineseParaphrases, englishParaphrases } from "./paraphrase-data.js";
import { paraphraseJudge } from "./paraphrase-judge.js";
import { printTable, scratch } from "./support.js";

const RUNS = [
  ["English", englishParaphrases, 400],
  ["Chinese", chineseParaphrases, 150],
];
/** Each run is stopped here, and its checkpoint is judged. */
const STEPS_TAKEN = 100;

async function train(pairs, steps, out) {
  const stop = new AbortController();
  const onProgress = ({ stage, done }) => stage === "Training" && done === STEPS_TAKEN && stop.abort();
  await trainSimbert(pairs, { out, steps, batchSize: 8, signal: stop.signal, onProgress }).catch((error) => {
    if (error !== stop.signal.reason) throw error;
  });
  return `${out}.checkpoint`;
}

/** Trains a SimBERT for each language, and prints its first paraphrase of 50 unseen questions. */
export default async function paraphrases(pathOf) {
  for (const [language, dataOf, steps] of RUNS) {
    const { pairs, test } = await dataOf(pathOf);
    const encoder = await train(pairs, steps, scratch(`simbert-${language}`));
    const passes = await paraphraseJudge(test);
    const rows = [];
    for (const question of test) {
      const [best] = await paraphrase(question, { encoder, top: 1 });
      rows.push([question, best?.text ?? "", (await passes(question, best?.text)) ? "yes" : "no"]);
    }
    printTable([`${language} question`, "Paraphrase", "Passes"], rows);
    console.log(`${rows.filter((row) => row[2] === "yes").length} of ${rows.length} pass.`);
  }
}
