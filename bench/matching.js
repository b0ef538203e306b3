import { randomSource } from "../dist/core/random.js";
import { findEvents, keywords, matchPairs, trainMatcher } from "../dist/index.js";
import { mean, readSplit, SETS } from "./matching-support.js";
import {
  median,
  peer,
  printTable,
  ratio,
  readRecords,
  saveJson,
  seconds,
  wenmai,
  wholeProcess,
} from "./support.js";

const DEV_TOPICS = [2, 5, 12, 18, 21, 23, 34, 35];
const FIRST_TEST_TOPIC = 36;

async function judged(pairs, options) {
  const results = [];
  for await (const { pair, score, match } of matchPairs(pairs, { ...options, evidence: false }))
    results.push({ score, label: pair.label, isRight: +match === pair.label });
  return results;
}

const accuracy = (results) => (100 * mean(results.map(({ isRight }) => isRight))).toFixed(1);

/** How far the mean score in each tenth of the scale is from the share of matches there. */
function calibrationError(results) {
  const gaps = new Array(10).fill(0);
  for (const { score, label } of results) gaps[Math.min(9, Math.floor(10 * score))] += score - label;
  return ((10 * mean(gaps.map(Math.abs))) / results.length).toFixed(3);
}

export async function pairQuality(pathOf) {
  const rows = [];
  for (const set of SETS) {
    const [train, dev, test] = ["train", "dev", "test"].map((split) => readSplit(pathOf, set, split));
    const trained = await judged(test, { model: await trainMatcher(train, { dev }) });
    const builtIn = await judged(test, { level: set.level });
    const files = [set.docs, `${set.name}-pairs-train`, `${set.name}-pairs-test`].map(pathOf);
    const logistic = peer("matching", "logistic", ...files).toFixed(1);
    rows.push([
      set.name,
      ...[trained, builtIn].map((each) => `${accuracy(each)} (${calibrationError(each)})`),
      logistic,
    ]);
  }
  const unseen = await judged(
    readSplit(pathOf, { name: "zh/sohu2021", docs: "zh/sohu2021-docs" }, "test"),
    {},
  );
  rows.push(["zh/sohu2021", "", `${accuracy(unseen)} (${calibrationError(unseen)})`, ""]);
  printTable(
    ["Test accuracy (calibration error)", "Trained on the set", "Built in", "Logistic regression"],
    rows,
  );
}

/** B-cubed against a field of the documents, from their bodies alone. */
async function grouped(documents, field, options) {
  // The files are in the order of their groups, which must not help.
  const mixed = documents.toSorted((a, b) => a.text.length - b.text.length);
  const found = await findEvents(
    mixed.map(({ text }) => text),
    options,
  );
  const labels = [mixed.map((document) => document[field]), found.documents.map(({ event }) => event)];
  return peer("matching", "score_events", saveJson(labels));
}

export async function eventQuality(pathOf) {
  const all = readRecords(pathOf("en/ecb-docs"));
  const dev = all.filter(({ topic }) => DEV_TOPICS.includes(+topic));
  const test = all.filter(({ topic }) => topic >= FIRST_TEST_TOPIC);
  const train = all.filter((document) => !dev.includes(document) && !test.includes(document));
  const cells = ({ f1, precision, recall }, ...others) =>
    [f1, precision, recall, ...others.map(({ f1 }) => f1)].map((value) => value.toFixed(1));
  const ours = [];
  for (const documents of [test, dev, train]) ours.push(await grouped(documents, "event"));
  const files = Object.entries({ dev, test, train }).map(([name, documents]) => saveJson(documents, name));
  const { settings, dev: f1, others } = peer("matching", "agglomerative", ...files);
  printTable(
    ["B-cubed on en/ecb-docs", "Test F1", "Precision", "Recall", "Dev F1", "Train F1"],
    [
      ["wenmai", ...cells(...ours)],
      [`TF-IDF agglomerative (${settings.join(", ")})`, ...cells(others[0], { f1 }, others[1])],
    ],
  );
  const stories = await grouped(readRecords(pathOf("zh/events-docs")), "story", { level: "story" });
  printTable(
    ["B-cubed of the ten stories of zh/events-docs", "F1", "Precision", "Recall"],
    [["wenmai", ...cells(stories)]],
  );
}

async function timed(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

export async function pairSpeed(pathOf) {
  const rows = [];
  let copies = 0;
  for (const [set, count] of [
    [SETS[0], 1000],
    [SETS[2], 300],
  ]) {
    const random = randomSource(0);
    const all = readSplit(pathOf, set, "test");
    const pairs = Array.from({ length: count }, () => all[Math.floor(random() * all.length)]);
    // A number at the end makes every article new, so that none is remembered from another pair.
    const fresh = () => pairs.map(({ a, b }) => ({ a: `${a}\n${copies++}`, b: `${b}\n${copies++}` }));
    const score = async (some, evidence) => {
      for await (const _ of matchPairs(some, { threads: 1, evidence }));
    };
    const runs = [];
    for (let run = 0; run < 4; run++) {
      const [first, second, third] = [fresh(), fresh(), fresh()];
      runs.push([
        await timed(() =>
          first.reduce((found, { a, b }) => found + keywords(a).length + keywords(b).length, 0),
        ),
        await timed(() => score(second, true)),
        await timed(() => score(third, false)),
        await timed(() => score(pairs, false)),
      ]);
    }
    const [base, ...ours] = runs[0].map(
      (_, at) => (1000 * median(runs.slice(1).map((run) => run[at]))) / count,
    );
    rows.push([
      set.name,
      `${base.toFixed(2)} ms`,
      ...ours.map((ms) => `${ms.toFixed(2)} ms (${ratio(ms / base)})`),
    ]);
  }
  printTable(
    ["A pair, on one thread", "Keywords of both", "With evidence", "Score alone", "Articles recur"],
    rows,
  );
}

export async function eventSpeed(pathOf) {
  const rows = [];
  for (const name of ["zh/dated", "en/bbc"]) {
    const all = readRecords(pathOf(name)).sort((a, b) => (a.date ?? "").localeCompare(b.date ?? ""));
    const tenth = (part) => all.slice((part * all.length) / 10, ((part + 1) * all.length) / 10);
    await findEvents(tenth(0), { threads: 1 });
    const few = await timed(() => findEvents(tenth(5), { threads: 1 }));
    const many = await timed(() => findEvents(all, { threads: 1 }));
    const whole = wholeProcess([...wenmai, "events", pathOf(name)], 1);
    rows.push([
      `${name} (${all.length})`,
      seconds(few),
      seconds(many),
      ratio(many / few),
      `${seconds(whole.seconds)}, ${whole.megabytes} MB`,
    ]);
  }
  printTable(
    ["Events, warm, on one thread", "A tenth", "All", "Growth", "All, whole process on all cores"],
    rows,
  );
}

export default async function matchingSuite(pathOf) {
  for (const part of [pairQuality, eventQuality, pairSpeed, eventSpeed]) await part(pathOf);
}
