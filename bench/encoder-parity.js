import { sliceRows } from "../dist/core/matrix.js";
import { fitWhitening, loadEncoder } from "../dist/index.js";
import { cosines, sentencesOf, spearman } from "./sentence-pairs.js";
import { peer, printTable, readRecords, saveJson } from "./support.js";

const MODELS = {
  "sentence-transformers/all-MiniLM-L6-v2": 256,
  "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": 128,
  "sentence-transformers/all-mpnet-base-v2": 384,
  "google-bert/bert-base-uncased": 512,
  "FacebookAI/roberta-base": 512,
};

const least = (values) => Math.min(...values).toFixed(5);
const every = (items, step) => items.filter((_, index) => index % step === 0);

/** The least cosine to transformers over all poolings that the checkpoint has. */
async function exactness(name, texts) {
  const found = [];
  for (const [pooling, rows] of Object.entries(
    peer("encoders", "reference_vectors", name, saveJson(texts), MODELS[name]),
  )) {
    // This checkpoint has no pooler, and transformers makes up a random one.
    if (pooling === "pooler" && name.endsWith("roberta-base")) continue;
    const ours = await (await loadEncoder(name, { pooling, precision: "fp32", longTexts: "cut" })).encode(
      texts,
    );
    found.push(...cosines(ours, { ...ours, data: Float32Array.from(rows.flat()) }));
  }
  return least(found);
}

export default async function encoderParity(pathOf) {
  const pairs = readRecords(pathOf("en/stsb-test"));
  const others = [
    ...every(sentencesOf(readRecords(pathOf("zh/stsb-test"))), 200),
    ...readRecords(pathOf("en/bbc"))
      .slice(0, 2)
      .map(({ text }) => text),
    ..."OK|?|😀 Ｆｕｌｌ width, naïve café".split("|"),
  ];
  const all = [...sentencesOf(pairs), ...others];
  const rows = [];
  for (const name of Object.keys(MODELS)) {
    // The cache spares encoding the same sentences again for each figure.
    const [exact, usual] = [
      await loadEncoder(name, { precision: "fp32", cache: true }),
      await loadEncoder(name, { cache: true }),
    ];
    const together = await usual.encode(all);
    const uncached = await loadEncoder(name);
    const alone = [];
    for (const [row, text] of all.slice(0, 30).entries()) {
      alone.push(...cosines(await uncached.encode([text]), sliceRows(together, row, row + 1)));
    }
    rows.push([
      name.split("/")[1],
      await exactness(name, [...every(sentencesOf(pairs), 100), ...others]),
      usual.precision,
      least(cosines(together, await exact.encode(all))),
      least(alone),
      `${(await spearman(exact, pairs)).toFixed(2)} / ${(await spearman(usual, pairs)).toFixed(2)}`,
    ]);
  }
  printTable(
    [
      "Least cosine",
      "fp32 to transformers",
      "Default",
      "Default to fp32",
      "Alone to in a batch",
      "STS-B, fp32 / default",
    ],
    rows,
  );

  const bert = (options) => loadEncoder("google-bert/bert-base-uncased", { cache: true, ...options });
  const target = ["train", "dev", "test"].flatMap((split) =>
    sentencesOf(readRecords(pathOf(`en/stsb-${split}`))),
  );
  const encoders = [await bert({ pooling: "cls" }), await bert(), await fitWhitening(target, await bert())];
  const scores = [];
  for (const encoder of encoders) scores.push((await spearman(encoder, pairs)).toFixed(2));
  printTable(
    ["bert-base-uncased, STS-B", "cls", "first-last-avg", "whitening-256, fitted on the target"],
    [
      ["wenmai", ...scores],
      ["Published", 20.29, 59.04, 71.43],
    ],
  );
}
