import { evaluateTopics, fitTopics } from "../dist/index.js";
import { peer, printTable, ratio, readRecords, seconds, warm } from "./support.js";

const CORPORA = ["en/bbc", "zh/news"];
const METHODS = ["clusters", "lda", "nmf", "top2vec", "word-clusters", "ctm"];
const PEERS = [
  ["lda", "sklearn_lda", "scikit-learn"],
  ["lda", "gensim_lda", "gensim"],
  ["lda", "tomotopy_lda", "tomotopy"],
  ["nmf", "sklearn_nmf", "scikit-learn"],
  ["nmf", "gensim_nmf", "gensim"],
];

/** Every method, told the class count, from text to topics. wenmai's time includes naming and summarizing them. */
export default async function topicMethods(pathOf) {
  const [own, compared] = [[], []];
  for (const name of CORPORA) {
    const records = readRecords(pathOf(name));
    const labels = records.map(({ label }) => label);
    const topics = new Set(labels).size;
    const ours = {};
    for (const method of METHODS) {
      const runs = PEERS.some(([rival]) => rival === method) ? 3 : 1;
      const { seconds: time, result } = await warm(() => fitTopics(records, { method, topics }), runs);
      const { agreement, coherence, diversity } = evaluateTopics(result, { labels });
      ours[method] = { time, agreement };
      own.push([name, method, seconds(time), ...[agreement, coherence, diversity].map((x) => x.toFixed(3))]);
    }
    const peers = peer("methods", "compare", pathOf(name));
    for (const [method, key, library] of PEERS) {
      const [{ time, agreement }, theirs] = [ours[method], peers[key]];
      const times = [seconds(theirs.seconds), seconds(time), ratio(theirs.seconds / time)];
      compared.push([name, method, library, ...times, theirs.ami.toFixed(3), agreement.toFixed(3)]);
    }
  }
  printTable(["Corpus", "Method", "Time", "AMI", "NPMI", "Diversity"], own);
  printTable(["Corpus", "Method", "Peer", "Its time", "wenmai", "Speed", "Its AMI", "wenmai"], compared);
}
