import { fitTopics } from "../dist/index.js";
import { labelTopics } from "../dist/topics/name/labels.js";
import { peer, printTable, readRecords, saveJson } from "./support.js";

/** Every system names the same topics, which wenmai finds when it is told their number. */
export default async function topicNames(pathOf) {
  for (const name of ["en/banking77", "zh/shopping"]) {
    const records = readRecords(pathOf(name));
    const { topics, documents } = await fitTopics(
      records.map(({ text }) => text),
      { topics: new Set(records.map(({ label }) => label)).size },
    );
    const names = {
      wenmai: topics.map(({ label }) => label),
      "Three words": labelTopics(topics.map(({ words }) => words.map(({ text }) => text))),
    };
    const found = saveJson({ topics: documents.map(({ topic }) => topic), names });
    const systems = Object.entries(peer("names", "compare", pathOf(name), found));
    printTable(
      [name, "The true class is nearest", "Cosine to it"],
      systems.map(([system, { nearest, cosine }]) => [system, `${nearest.toFixed(0)}%`, cosine.toFixed(2)]),
    );
    printTable(
      systems.map(([system]) => system),
      topics.map(({ id }) => systems.map(([, { names }]) => names[id])),
    );
  }
}
