// Usage: npm run bench -- DATA_FOLDER [SUITE...]
import { cpus } from "node:os";
import { join } from "node:path";
import { installPeers } from "./support.js";

const SUITES = [
  "topic-quality",
  "topic-protocols",
  "topic-names",
  "topic-speed",
  "coding",
  "stage-parity",
  "topic-methods",
  "coherence",
  "report",
  "keywords",
  "summaries",
  "encoder-speed",
  "encoder-parity",
  "encoder-quality",
  "training-speed",
  "simcse",
  "simbert",
  "paraphrases",
  "flow",
  "matching",
  "matching-ablation",
  "server",
  "scale",
  "queue",
  "interfaces",
];
const [folder, ...chosen] = process.argv.slice(2);
if (!folder || chosen.some((suite) => !SUITES.includes(suite))) {
  console.error(`Usage: npm run bench -- DATA_FOLDER [${SUITES.join("] [")}]`);
  process.exit(2);
}

installPeers();
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
for (const suite of chosen.length > 0 ? chosen : SUITES) {
  const { default: run } = await import(`./${suite}.js`);
  await run((name) => join(folder, `${name}.jsonl.gz`));
}
