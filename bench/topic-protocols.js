// Small samples, rare themes, new themes and stability, beside BERTopic on its own MiniLM.

import { randomSource } from "../dist/core/random.js";
import { fitTopics, updateTopics } from "../dist/index.js";
import { peer, printTable, readRecords, saveJson } from "./support.js";

const SYSTEMS = {
  wenmai: async (documents) => (await fitTopics(documents)).documents,
  "wenmai, neural": async (documents) => (await fitTopics(documents, { encoder: "neural" })).documents,
  BERTopic: (documents) => peer("topics", "bertopic_on_minilm", saveJson(documents)),
};

const mean = (values) => values.reduce((total, value) => total + value, 0) / values.length;
const wordsOnly = (records) => records.map(({ title, text }) => ({ title, text }));
const topicsOf = (documents) => documents.map(({ topic }) => topic);
const firstLabels = (pool) => [...new Set(pool.map(({ label }) => label))].sort().slice(0, 5);

function shuffled(items) {
  const random = randomSource(0);
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

const poolOf = (records) => shuffled(records.filter(({ text }) => text.trim()));

/** The mean of each figure over some trials. */
async function meanOver(trials, measure) {
  const all = [];
  for (const trial of trials) all.push(await measure(trial));
  return Object.fromEntries(
    Object.keys(all[0]).map((name) => [name, mean(all.map((figures) => figures[name]))]),
  );
}

/** The F1 of the topic, among some, that fits the records with a label best. */
function bestF1(records, label, topics, among) {
  const own = topics.filter((_, row) => records[row].label === label);
  const count = (list, topic) => list.filter((other) => other === topic).length;
  const scores = [...among].map((topic) =>
    topic < 0 ? 0 : (2 * count(own, topic)) / (own.length + count(topics, topic)),
  );
  return Math.max(0, ...scores);
}

async function whole(records, system) {
  const found = await system(wordsOnly(records));
  return peer("topics", "agreement", saveJson({ labels: records.map(({ label }) => label), found }));
}

function small(records, system) {
  const pool = poolOf(records);
  return meanOver([0, 300, 600], (start) => whole(pool.slice(start, start + 300), system));
}

function rare(records, system) {
  const pool = poolOf(records);
  return meanOver(firstLabels(pool), async (label) => {
    const others = pool.filter((record) => record.label !== label).slice(0, 4950);
    const few = pool.filter((record) => record.label === label).slice(0, Math.floor(others.length / 99));
    const sample = shuffled([...others, ...few]);
    const topics = topicsOf(await system(wordsOnly(sample)));
    return { f1: bestF1(sample, label, topics, new Set(topics)) };
  });
}

/** Only wenmai's default is measured. */
function fresh(records) {
  const pool = poolOf(records);
  return meanOver(firstLabels(pool), async (label) => {
    const others = pool.filter((record) => record.label !== label);
    const batch = [...others.slice(0, 475), ...pool.filter((record) => record.label === label).slice(0, 25)];
    const { model } = await fitTopics(wordsOnly(others.slice(500, 3500)));
    const { documents, newTopics } = await updateTopics(model, wordsOnly(batch));
    return {
      f1: bestF1(batch, label, topicsOf(documents), newTopics),
      added: newTopics.length,
      "added without cause": (await updateTopics(model, wordsOnly(others.slice(0, 500)))).newTopics.length,
    };
  });
}

async function stable(records, system) {
  async function run(rows) {
    const topics = topicsOf(await system(wordsOnly(rows.map((row) => records[row]))));
    return new Map(rows.map((row, at) => [row, topics[at]]));
  }
  function randIndex(a, b) {
    const both = [...a.keys()].filter((row) => b.has(row));
    return peer("topics", "rand_index", saveJson([a, b].map((topics) => both.map((row) => topics.get(row)))));
  }
  const every = [...records.keys()];
  const thinned = [];
  for (const missing of [1, 2, 3]) thinned.push(await run(every.filter((row) => row % 100 !== missing)));
  return {
    reordered: randIndex(await run(every), await run(shuffled(every))),
    thinned: mean(thinned.map((topics, at) => randIndex(topics, thinned[(at + 1) % thinned.length]))),
  };
}

const [HEADLINES, SHOPPING] = ["zh/thucnews-titles", "zh/shopping"];
const PROTOCOLS = [
  ["300 documents", small, [HEADLINES, SHOPPING, "en/20ng", "en/bbc"]],
  ["Whole", whole, ["en/banking77", "mixed/sib", SHOPPING, HEADLINES, "en/bbc", "en/20ng", "zh/news"]],
  ["Rare theme", rare, [SHOPPING, HEADLINES, "en/20ng"]],
  ["New theme", fresh, ["en/bbc", SHOPPING, HEADLINES], ["wenmai"]],
  ["Stability", stable, [HEADLINES, "zh/takeaway", "en/banking77", "en/nhs-survey"]],
];

const describe = (figures) =>
  Object.entries(figures)
    .map(([name, value]) => `${name} ${Number(value.toPrecision(3))}`)
    .join(", ");

export default async function topicProtocols(pathOf) {
  const rows = [];
  for (const [title, measure, corpora, measured = Object.keys(SYSTEMS)] of PROTOCOLS) {
    for (const corpus of corpora) {
      const [records, cells] = [readRecords(pathOf(corpus)), []];
      for (const [name, system] of Object.entries(SYSTEMS))
        cells.push(measured.includes(name) ? describe(await measure(records, system)) : "");
      rows.push([title, corpus, ...cells]);
    }
  }
  printTable(["Protocol", "Corpus", ...Object.keys(SYSTEMS)], rows);
}
