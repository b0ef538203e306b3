// Prints the weights of src/keywords/weights.ts. Usage: node bench/fit-keyword-weights.js DATA_FOLDER
//
// English: the training split of Inspec (Hulth, 2003; data from the Inspec Database kindly supplied by The IET),
// and CNN/Daily Mail training articles (Hermann et al., 2015), whose highlights' noun phrases stand in for keywords.
// Chinese: the development split of CSL (Li et al., 2022) and the even rows of Xia Tian's Sohu news set.
import { join } from "node:path";
import { Matrix, solve } from "ml-matrix";
import { tokenize } from "../dist/index.js";
import { phraseCandidates } from "../dist/keywords/candidates.js";
import { CueReader } from "../dist/keywords/cues.js";
import { withGlue } from "../dist/keywords/glue.js";
import { readPassage } from "../dist/keywords/passage.js";
import { ENGLISH } from "../dist/keywords/weights.js";
import { readRecords } from "./support.js";

const RIDGE = 2;
// Frequency and position explain much the same as the graph on these sets, and would leave it no say.
const CENTRALITY = 0.25;
const NAMES = Object.entries(ENGLISH).flatMap(([group, table]) =>
  Object.keys(table).map((name) => [group, name]),
);

function toWeights(values) {
  const weights = {};
  for (const [index, [group, name]] of NAMES.entries())
    weights[group] = { ...weights[group], [name]: values[index] };
  return weights;
}

// The log-odds are linear in the weights, so a weight of 1 on its own reads a cue's value.
const UNITS = NAMES.map((_, unit) => toWeights(NAMES.map((_, index) => Number(index === unit))));
const read = (name) => readRecords(join(process.argv[2], `${name}.jsonl.gz`));

/** A row of features for each candidate of a record, and whether it is one of the record's keywords. */
function examplesOf(record, weight) {
  const passage = withGlue(readPassage(record, {}));
  const reader = new CueReader(
    passage,
    passage.words.map(({ entry }) => entry?.rarity ?? 0),
  );
  const keyOf = (tokens) => tokens.map(({ term }) => term).join("");
  const wanted = new Set(record.keywords.map((keyword) => keyOf(tokenize(keyword))));
  return phraseCandidates(passage).map((candidate) => {
    const words = passage.words.slice(candidate.positions[0], candidate.positions[0] + candidate.length);
    const [centrality, ...features] = UNITS.map((unit) => reader.logOdds(candidate, unit));
    return { offset: CENTRALITY * centrality, features, label: Number(wanted.has(keyOf(words))), weight };
  });
}

/** Logistic regression by Newton's method. */
function fit(examples) {
  const size = examples[0].features.length;
  let weights = Array(size).fill(0);
  for (let step = 0; step < 9; step++) {
    const gradient = weights.map((weight) => -RIDGE * weight);
    const hessian = Matrix.eye(size, size, RIDGE).to2DArray();
    for (const { offset, features, label, weight } of examples) {
      const p = 1 / (1 + Math.exp(-features.reduce((total, value, i) => total + value * weights[i], offset)));
      for (let i = 0; i < size; i++) {
        if (features[i] === 0) continue;
        gradient[i] += weight * (label - p) * features[i];
        for (let j = 0; j < size; j++) hessian[i][j] += weight * p * (1 - p) * features[i] * features[j];
      }
    }
    const change = solve(hessian, Matrix.columnVector(gradient)).to1DArray();
    weights = weights.map((weight, i) => weight + change[i]);
  }
  return weights;
}

function print(name, examples) {
  const table = toWeights([CENTRALITY, ...fit(examples).map((weight) => Number(weight.toFixed(2)))]);
  console.log(`\nexport const ${name}: Weights = ${JSON.stringify(table)};`);
}

function withHighlightPhrases({ text, summaries: [highlights] }) {
  const passage = readPassage({ title: "", text: highlights.replaceAll("\n", ". ") }, {});
  const classAt = (at) => passage.words[at]?.entry?.wordClass ?? "";
  const goesOn = (at, joint) => passage.words[joint]?.followsOn && /noun|name|adjective/.test(classAt(at));
  const keywords = phraseCandidates(passage).flatMap(({ positions: [first], length }) => {
    const end = first + length;
    const isWhole = /noun|name/.test(classAt(end - 1)) && !goesOn(first - 1, first) && !goesOn(end, end);
    return isWhole && classAt(first) !== "verb"
      ? [passage.text.slice(passage.words[first].start, passage.words[end - 1].end)]
      : [];
  });
  return { title: "", text, keywords };
}

const all = (records, weight) => records.flatMap((record) => examplesOf(record, weight));
const news = read("zh/keywords-sohu-news").filter((_, row) => row % 2 === 0);
print("ENGLISH", [
  ...all(read("en/inspec-train"), 1),
  ...all(read("en/cnndm-train").map(withHighlightPhrases), 0.7),
]);
print("CHINESE", [...all(read("zh/keywords-csl-dev"), 1), ...all(news, 4)]);
