import { commonest } from "../dist/core/arrays.js";
import { fitTopics, loadEncoder } from "../dist/index.js";
import { corpusOf } from "../dist/topics/derived.js";
import { bestTerms } from "../dist/topics/views/evaluation/evaluate.js";
import { peer, printTable, readRecords, saveJson } from "./support.js";

const COUNTS = [10, 20, 30, 40, 50];
const SEEDS = [0, 1, 2];
const RUNS = COUNTS.flatMap((topics) => SEEDS.map((seed) => ({ topics, seed })));

const mean = (scores, key) => (scores.reduce((total, s) => total + s[key], 0) / scores.length).toFixed(3);

/** The protocol of the BERTopic paper: ten single words a topic, scored by gensim on the corpus's own tokens. */
export default async function coherence(pathOf) {
  const path = pathOf("en/octis-bbc");
  const texts = readRecords(path).map(({ text }) => text);
  const encoder = await loadEncoder("sentence-transformers/all-MiniLM-L6-v2", {
    cache: true,
    longTexts: "cut",
  });
  const vectors = await encoder.encode(texts);
  // The published figures are means of the runs recorded in MaartenGr/BERTopic_evaluation.
  const systems = [
    ["default, MiniLM", { vectors }, "BERTopic-MiniLM: 0.170, 0.802"],
    ["default, LSA", {}, ""],
    ["preset, MiniLM", { vectors, preset: "bertopic", minTopicSize: 5 }, "BERTopic-MiniLM: 0.170, 0.802"],
    ["lda", { method: "lda" }, "LDA: 0.014, 0.577"],
    ["nmf", { method: "nmf" }, "NMF: 0.012, 0.549"],
    ["ctm, MiniLM", { method: "ctm", vectors }, "CTM: 0.094, 0.819"],
    ["top2vec, MiniLM", { method: "top2vec", encoder }, "Top2Vec-MPNet: -0.027, 0.540"],
    ["top2vec, LSA", { method: "top2vec" }, "Top2Vec-Doc2Vec: 0.171, 0.792"],
    ["word-clusters, MiniLM", { method: "word-clusters", encoder }, ""],
    ["word-clusters, LSA", { method: "word-clusters" }, ""],
  ];

  const runs = [];
  for (const [, options] of systems) {
    for (const run of RUNS) {
      const analysis = await fitTopics(texts, { ...options, ...run });
      const spell = speller(corpusOf(analysis));
      runs.push(bestTerms(analysis).map((terms) => terms.map(spell)));
    }
  }
  const scores = peer("methods", "coherence", path, saveJson(runs));
  printTable(
    ["Method", "NPMI", "Diversity", "Published NPMI, diversity"],
    systems.map(([name, , published]) => {
      const own = scores.splice(0, RUNS.length);
      return [name, mean(own, "npmi"), mean(own, "diversity"), published];
    }),
  );
}

/** Makes a function that gives a term's commonest spelling. */
function speller({ texts, terms, offsets, tokens, starts, ends }) {
  const spellings = terms.map(() => []);
  for (const [row, text] of texts.entries())
    for (let at = offsets[row]; at < offsets[row + 1]; at++)
      spellings[tokens[at]].push(text.slice(starts[at], ends[at]));
  return (term) => commonest(spellings[term])[0];
}
