import { writeFileSync } from "node:fs";
import { fitLsa, fitTfidf, fitTopics, readVectors } from "../dist/index.js";
import { clusterVectors } from "../dist/topics/discover/cluster-vectors.js";
import { parseTopicOptions } from "../dist/topics/options.js";
import * as bench from "./support.js";
import { score } from "./topic-quality.js";

const { peer, ratio, readRecords, scratch, seconds, warm, wenmai, wholeProcess } = bench;

export default async function topicSpeed(pathOf) {
  const path = pathOf("en/20ng");
  const texts = readRecords(path).map(({ text }) => text);
  const npy = scratch("lsa.npy");
  peer("topics", "save_vectors", path, npy);
  const vectors = await readVectors(npy);

  const rows = [];
  const add = (work, rival, ours, theirs) => {
    const note = ({ ami, megabytes }) =>
      ami ? `, AMI ${ami.toFixed(3)}` : megabytes ? `, ${megabytes} MB` : "";
    const cells = [ours, theirs].map((side) => seconds(side.seconds) + note(side));
    rows.push([work, cells[0], `${rival}: ${cells[1]}`, ratio(theirs.seconds / ours.seconds)]);
  };
  const scored = async (corpus, work) => {
    const timed = await warm(work);
    return { ...timed, ...score(corpus, timed.result) };
  };

  add(
    "Text to topics, warm",
    "BERTopic",
    await scored(path, () => fitTopics(texts)),
    peer("topics", "time_text", path),
  );
  const news = pathOf("zh/news");
  const articles = readRecords(news);
  add(
    "The same on zh/news",
    "jieba, BERTopic",
    await scored(news, () => fitTopics(articles)),
    peer("topics", "time_text", news),
  );
  add(
    "Vectors given, warm",
    "BERTopic",
    await scored(path, () => fitTopics(texts, { vectors })),
    peer("topics", "time_vectors", path, npy),
  );
  add(
    "Vectors given, whole process",
    "BERTopic",
    wholeProcess([...wenmai, "topics", path, "--vectors", npy, "--out", scratch("topics.json")]),
    wholeProcess(bench.peerCommand("topics", "run_once", path, npy), 1),
  );
  const cluster = async () => {
    const { labels } = await clusterVectors(texts, { vectors }, parseTopicOptions({}));
    return { documents: Array.from(labels, (topic) => ({ topic })) };
  };
  add(
    "Reduce and cluster alone",
    "EVoC",
    await scored(path, cluster),
    peer("topics", "time_evoc", path, npy),
  );
  add(
    "TF-IDF",
    "scikit-learn",
    await warm(() => fitTfidf(texts, { minDocuments: 2 })),
    peer("topics", "time_tfidf", path),
  );
  add(
    "TF-IDF and LSA-256",
    "scikit-learn",
    await warm(() => fitLsa(texts, { minDocuments: 2 })),
    peer("topics", "time_lsa", path),
  );
  bench.printTable(["Work", "wenmai", "Peer", "Speed-up"], rows);

  const processes = ["en/bbc", "zh/news", "en/20ng", "zh/thucnews-titles"].map((name) => {
    const records = readRecords(pathOf(name));
    const step = Math.floor(records.length / 30);
    const sample = Array.from({ length: 30 }, (_, i) => JSON.stringify(records[i * step]));
    writeFileSync(scratch("sample.jsonl"), sample.join("\n"));
    const measures = [scratch("sample.jsonl"), pathOf(name)].map((input) =>
      wholeProcess([...wenmai, "topics", input]),
    );
    return [name, ...measures.map((measure) => `${seconds(measure.seconds)}, ${measure.megabytes} MB`)];
  });
  bench.printTable(["`wenmai topics`, whole process", "30 documents", "All"], processes);
}
