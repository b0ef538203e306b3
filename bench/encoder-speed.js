import { fitTopics, loadEncoder } from "../dist/index.js";
import { printRates } from "./encoder-quality.js";
import { nodePeer, peer, printTable, ratio, readRecords, saveJson, seconds, warm } from "./support.js";
import { score } from "./topic-quality.js";

const MINI = "sentence-transformers/all-MiniLM-L6-v2";

export default async function encoderSpeed(pathOf) {
  const path = pathOf("en/bbc");
  const records = readRecords(path);
  const rows = [];
  for (const [name, titles, articles] of [
    [MINI, 2000, 150],
    ["sentence-transformers/all-mpnet-base-v2", 400, 16],
  ]) {
    for (const [field, count] of [
      ["title", titles],
      ["text", articles],
    ]) {
      // Distinct texts, since wenmai encodes a repeated one once; and cut, so that all read the same tokens.
      const texts = [...new Set(records.map((record) => record[field]))].slice(0, count);
      const rates = [];
      for (const precision of [undefined, "fp32"]) {
        const encoder = await loadEncoder(name, { precision, longTexts: "cut" });
        rates.push(count / (await warm(() => encoder.encode(texts), 2)).seconds);
      }
      const file = saveJson(texts);
      rates.push(peer("encoders", "speed", name, file));
      if (name === MINI)
        rates.push(
          peer("encoders", "onnx_speed", name, file),
          nodePeer("transformers-js", "Xenova/all-MiniLM-L6-v2", 256, file),
        );
      const cells = rates.map(
        (rate, index) =>
          rate.toPrecision(rate < 1000 ? 3 : 4) + (index > 1 ? ` (${ratio(rates[0] / rate)})` : ""),
      );
      rows.push([`${name.split("/")[1]}, ${field === "title" ? "titles" : "articles"}`, ...cells]);
    }
  }
  printTable(
    ["Texts a second", "wenmai", "wenmai fp32", "sentence-transformers", "ONNX int8", "transformers.js q8"],
    rows,
  );

  const theirs = peer("encoders", "time_bertopic", MINI, path);
  const describe = (run) => `${seconds(run.seconds)}, AMI ${run.ami.toFixed(3)}`;
  const runs = [];
  for (const longTexts of ["cover", "cut"]) {
    const encoder = await loadEncoder(MINI, { longTexts });
    await fitTopics(
      records.slice(0, 300).map(({ title }) => title),
      { encoder },
    );
    const start = performance.now();
    const result = await fitTopics(records, { encoder });
    const ours = { seconds: (performance.now() - start) / 1000, ...score(path, result) };
    runs.push([longTexts, describe(ours), describe(theirs), ratio(theirs.seconds / ours.seconds)]);
  }
  printTable(["Topics of en/bbc with MiniLM; long texts", "wenmai", "BERTopic", "Speed-up"], runs);
  await printRates(pathOf);
}
