import { fitLsa } from "../dist/index.js";
import { fitMatcher, logOddsOf } from "../dist/matching/model/fit.js";
import { examplesOf } from "../dist/matching/train.js";
import { mean, readSplit, SETS } from "./matching-support.js";
import { peer, printTable, readRecords } from "./support.js";

const SEEDS = [0, 1, 2];
/** The parts of each matcher. It is tried without and with the GCN, if it has a graph. */
const ROWS = [
  "terms",
  "terms, communities",
  "Siamese",
  "terms, Siamese",
  "terms, whole",
  "terms, facts",
  "facts, whole, no graph",
  "terms, facts, whole",
  "terms, facts, whole, communities",
  "terms, facts, whole, Siamese",
];

async function accuracies(row, splits, wordVectors) {
  const has = (part) => row.split(", ").includes(part);
  const parts = Object.fromEntries(
    ["terms", "facts", "whole", "communities"].map((part) => [part, has(part)]),
  );
  const reader = (gcn) => ({
    design: { ...parts, graph: !has("no graph"), gcn },
    ...(has("Siamese") && { wordVectors }),
  });
  const examples = [];
  for (const pairs of splits) examples.push(await examplesOf(pairs, reader(true), {}));
  const [train, dev, test] = examples;
  const cells = [];
  for (const gcn of has("no graph") ? [false] : [false, true]) {
    const scores = [];
    for (const seed of SEEDS) {
      const matcher = await fitMatcher(train, dev, reader(gcn), { epochs: has("Siamese") ? 4 : 10, seed });
      scores.push(
        100 * mean((await logOddsOf(matcher, test)).map((logit, at) => +(logit >= 0) === test[at].label)),
      );
    }
    cells.push(`${mean(scores).toFixed(1)} ±${((Math.max(...scores) - Math.min(...scores)) / 2).toFixed(1)}`);
  }
  return cells.join(" / ");
}

const COSINE = 3;

/** Why the GCN adds little: across pairs, what the vertices hear from their neighbours follows what they hold already. */
export async function echo(pathOf) {
  const design = { graph: true, terms: true, facts: false, whole: false, communities: false };
  for (const set of SETS) {
    const [own, heard] = [[], []];
    for (const { vertices, features, edges } of await examplesOf(
      readSplit(pathOf, set, "dev"),
      { design },
      {},
    )) {
      const cosines = features.filter((_, at) => at % (features.length / vertices) === COSINE);
      own.push(mean(cosines));
      heard.push(vertices * mean(edges.map((share, at) => share * cosines[at % vertices])));
    }
    const covariance = (x, y) => mean(x.map((value, at) => value * y[at])) - mean(x) * mean(y);
    const correlation = covariance(own, heard) / Math.sqrt(covariance(own, own) * covariance(heard, heard));
    console.log(
      `${set.name}: the mean cosine before and after a convolution correlate at ${correlation.toFixed(3)}`,
    );
  }
}

export default async function ablationSuite(pathOf) {
  await echo(pathOf);
  const columns = [];
  for (const set of SETS) {
    const splits = ["train", "dev", "test"].map((split) => readSplit(pathOf, set, split));
    // Word vectors need no labels, so they are fitted to all of the set's articles and to some general news.
    const texts = [set.docs, set.name.startsWith("en") ? "en/bbc" : "zh/news"].flatMap((name) =>
      readRecords(pathOf(name)),
    );
    const { encoder } = await fitLsa(
      texts.map(({ text }) => text),
      { dimensions: 64 },
    );
    const files = [set.docs, `${set.name}-pairs-train`, `${set.name}-pairs-test`].map(pathOf);
    const column = [peer("matching", "logistic", ...files).toFixed(1)];
    for (const row of ROWS) {
      column.push(await accuracies(row, splits, encoder));
      console.error(`${set.name}, ${row}: ${column.at(-1)}`);
    }
    columns.push(column);
  }
  printTable(
    ["Test accuracy without / with the GCN", ...SETS.map(({ name }) => name)],
    ["Logistic regression", ...ROWS].map((row, at) => [row, ...columns.map((column) => column[at])]),
  );
}
