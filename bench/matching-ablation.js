// Each part of the matcher, judged on a corpus that training never saw.
import { loadEncoder } from "../dist/encoders/load.js";
import { newsTerms } from "../dist/matching/articles/words.js";
import { fitMatcher, logOddsOf } from "../dist/matching/model/fit.js";
import { examplesOf } from "../dist/matching/train.js";
import { NEWS, newsFactors } from "../scripts/matchers/news-terms.js";
import { areaUnderCurve, mean, readSplit, SETS } from "./matching-support.js";
import { printTable } from "./support.js";

const CORPORA = SETS.filter(({ level }) => level === "event");
const SEEDS = [0, 1];
/** So many pairs of each corpus train, choose the epoch, and judge. */
const SIZES = { train: 1000, choose: 150, judge: 600 };

const BUILT_IN = "whole, facts, focus, meaning";
/** The parts of each matcher. One with a graph is tried without and with the convolutions. */
const ROWS = [
  "whole",
  "whole, facts",
  "whole, facts, focus",
  BUILT_IN,
  `${BUILT_IN}, graph, terms`,
  `${BUILT_IN}, graph, terms, oneConcept`,
  "graph, terms",
  "graph, terms, oneConcept",
  "whole, graph, terms, oneConcept, Siamese",
];

/** Some pairs from all through a list. */
function spread(pairs, most) {
  const length = Math.min(most, pairs.length);
  return Array.from({ length }, (_, at) => pairs[Math.floor((at * pairs.length) / length)]);
}

/** For each corpus, its accuracy and AUC under a matcher that is trained on the others. */
async function leftOut(corpora, reader) {
  const figures = [];
  for (const corpus of corpora) {
    const others = corpora.filter((other) => other !== corpus);
    const [train, choose] = ["train", "choose"].map((part) => others.flatMap((other) => other[part]));
    const runs = [];
    for (const seed of reader.wordVectors ? SEEDS.slice(0, 1) : SEEDS) {
      const matcher = await fitMatcher(train, choose, reader, { epochs: reader.wordVectors ? 2 : 4, seed });
      const results = (await logOddsOf(matcher, corpus.judge)).map((score, at) => ({
        score,
        label: corpus.judge[at].label,
      }));
      runs.push([mean(results.map(({ score, label }) => +(score >= 0) === label)), areaUnderCurve(results)]);
    }
    figures.push([0, 1].map((at) => mean(runs.map((run) => run[at]))));
  }
  return [...figures, [0, 1].map((at) => mean(figures.map((figure) => figure[at])))];
}

export default async function ablationSuite(pathOf) {
  // The table of common news terms must not have seen a corpus that is left out either.
  const shipped = [...newsTerms()];
  const replace = (factors) => {
    newsTerms().clear();
    for (const [key, factor] of factors) newsTerms().set(key, factor);
  };
  replace(
    newsFactors(
      pathOf,
      Object.keys(NEWS).filter((name) => name !== "en/roundups-docs"),
    ),
  );

  const pairs = CORPORA.map((set) => {
    const [train, dev] = ["train", "dev"].map((split) => readSplit(pathOf, set, split));
    return {
      train: spread(train, SIZES.train),
      choose: spread(dev, SIZES.choose),
      judge: spread(dev, SIZES.judge),
    };
  });
  const rows = [];
  for (const row of ROWS) {
    const parts = row.split(", ");
    const design = Object.fromEntries(
      ["whole", "facts", "focus", "meaning", "graph", "terms", "oneConcept"].map((part) => [
        part,
        parts.includes(part),
      ]),
    );
    const wordVectors = parts.includes("Siamese") ? await loadEncoder("built-in") : undefined;
    const corpora = [];
    for (const splits of pairs) {
      const corpus = {};
      for (const [name, some] of Object.entries(splits))
        corpus[name] = await examplesOf(some, { design, wordVectors }, {});
      corpora.push(corpus);
    }
    for (const gcn of wordVectors ? [true] : design.graph ? [false, true] : [false]) {
      const figures = await leftOut(corpora, { design: { ...design, gcn }, wordVectors });
      rows.push([
        gcn ? `${row}, gcn` : row,
        ...figures.map(([accuracy, auc]) => `${(100 * accuracy).toFixed(1)}, ${auc.toFixed(3)}`),
      ]);
      console.error(rows.at(-1).join(" | "));
    }
  }
  replace(shipped);
  printTable(["Accuracy and AUC on the corpus left out", ...CORPORA.map(({ name }) => name), "Mean"], rows);
}
