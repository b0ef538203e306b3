import { fitTopics } from "../dist/index.js";
import { peer, printTable, readRecords, saveJson } from "./support.js";

const CORPORA = ["en/bbc", "en/20ng", "zh/news", "zh/thucnews-titles"];
const SEEDS = [0, 1, 2, 3, 4];

/** Scores a result of `fitTopics` with scikit-learn. */
export function score(path, { documents }) {
  return peer("topics", "score_file", path, saveJson(documents.map(({ topic }) => topic)));
}

const describe = ({ ami, topics, unassigned }) =>
  `${ami.toFixed(3)}, ${topics}, ${(100 * unassigned).toFixed(1)}%`;

function spread(scores) {
  const values = scores.map(({ ami }) => ami);
  return `${Math.min(...values).toFixed(3)}-${Math.max(...values).toFixed(3)}`;
}

export default async function topicQuality(pathOf) {
  const rows = [];
  for (const name of CORPORA) {
    const path = pathOf(name);
    const records = readRecords(path);
    const topics = new Set(records.map(({ label }) => label)).size;
    const [free, told] = [[], []];
    for (const seed of SEEDS) {
      free.push(score(path, await fitTopics(records, { seed })));
      told.push(score(path, await fitTopics(records, { seed, topics })));
    }
    const peers = peer("topics", "quality", path);
    rows.push([
      name,
      describe(free[0]),
      spread(free),
      describe(peers.bertopic),
      describe(peers.evoc),
      told[0].ami.toFixed(3),
      spread(told),
      peers.kmeans.ami.toFixed(3),
      peers.nmf.ami.toFixed(3),
    ]);
  }
  printTable(
    [
      "Corpus",
      "wenmai",
      "Five seeds",
      "BERTopic",
      "EVoC",
      "wenmai, told",
      "Five seeds",
      "k-means, told",
      "NMF, told",
    ],
    rows,
  );
}
