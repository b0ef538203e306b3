import { randomSource } from "../dist/core/random.js";
import { addToFeed, findEvents, keywords, matchPairs } from "../dist/index.js";
import { areaUnderCurve, mean, readSplit, SETS } from "./matching-support.js";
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
  for (const set of [...SETS, { name: "zh/sohu2021", docs: "zh/sohu2021-docs" }]) {
    const results = await judged(readSplit(pathOf, set, "test"), { level: set.level });
    const files = [set.docs, `${set.name}-pairs-train`, `${set.name}-pairs-test`].map(pathOf);
    const logistic = set.level ? peer("matching", "logistic", ...files).toFixed(1) : "";
    rows.push([
      set.name,
      accuracy(results),
      areaUnderCurve(results).toFixed(3),
      calibrationError(results),
      logistic,
    ]);
  }
  printTable(["Test pairs", "Accuracy", "AUC", "Calibration error", "Logistic regression"], rows);
}

const DAYS = 10;

/** The files are in the order of their groups, which must not help. */
function mixed(documents) {
  const random = randomSource(1);
  const draws = new Map(documents.map((document) => [document, random()]));
  return documents.toSorted((a, b) => draws.get(a) - draws.get(b));
}

const bCubed = (documents, field, found) =>
  peer(
    "matching",
    "score_events",
    saveJson([documents.map((document) => document[field]), found.map(({ event }) => event)]),
  ).f1;

async function atOnce(documents, field, options) {
  const texts = mixed(documents).map(({ text }) => text);
  return bCubed(mixed(documents), field, (await findEvents(texts, options)).documents);
}

/** Feeds the texts alone, in batches by `dayOf`. */
async function dayByDay(documents, dayOf) {
  const days = Array.from({ length: DAYS + 1 }, () => []);
  for (const [at, document] of mixed(documents).entries()) days[dayOf(document, at)].push(document);
  let feed;
  for (const day of days)
    ({ feed } = await addToFeed(
      feed,
      day.map(({ text }) => text),
    ));
  return bCubed(days.flat(), "event", feed.documents);
}

/** The sets have no dates. Each event gets a day, and three in ten of its articles come the day after; or each article gets any day. */
function schedules(documents) {
  const random = randomSource(2);
  const events = [...new Set(documents.map(({ event }) => event))];
  return [
    ({ event }) => (events.indexOf(event) % DAYS) + +(random() < 0.3),
    (_, at) => Math.floor((DAYS * (at + 1) - 1) / documents.length),
  ];
}

export async function eventQuality(pathOf) {
  const [ecb, roundups] = ["en/ecb-docs", "en/roundups-docs"].map((name) => readRecords(pathOf(name)));
  const sets = {
    "en/ecb-docs": [
      ecb.filter(({ topic }) => DEV_TOPICS.includes(+topic)),
      ecb.filter(({ topic }) => topic >= FIRST_TEST_TOPIC),
    ],
    "en/roundups-docs": ["dev", "test"].map((split) =>
      roundups.filter(({ event }) => event.startsWith(split)),
    ),
  };
  const rows = [];
  for (const [name, [dev, test]] of Object.entries(sets)) {
    const figures = [await atOnce(test, "event")];
    for (const dayOf of schedules(mixed(test))) figures.push(await dayByDay(test, dayOf));
    const { others } = peer("matching", "agglomerative", saveJson(dev, "dev"), saveJson(test, "test"));
    rows.push([name, ...[...figures, others[0].f1].map((figure) => figure.toFixed(1))]);
  }
  const stories = await atOnce(readRecords(pathOf("zh/events-docs")), "story", { level: "story" });
  rows.push(["zh/events-docs, stories", stories.toFixed(1), "", "", ""]);
  printTable(["B-cubed F1", "At once", "Day by day", "In ten random batches", "TF-IDF agglomerative"], rows);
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
    [SETS[3], 300],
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

/** English news, made up to 10,000 articles with newsgroup posts. */
export async function manyEvents(pathOf) {
  const texts = ["en/roundups-docs", "en/bbc", "en/ecb-docs", "en/cnndm-train", "en/cnndm-test", "en/20ng"]
    .flatMap((name) => readRecords(pathOf(name)).map(({ text }) => text))
    .slice(0, 10_000);
  await findEvents(texts.slice(0, 500));
  const ours = await timed(() => findEvents(texts));
  const theirs = peer("matching", "agglomerative_seconds", saveJson(texts));
  printTable(
    ["Events, warm", "wenmai", "TF-IDF agglomerative", "Ratio"],
    [["10,000 articles", seconds(ours), seconds(theirs), ratio(theirs / ours)]],
  );
}

export default async function matchingSuite(pathOf) {
  for (const part of [pairQuality, eventQuality, pairSpeed, eventSpeed, manyEvents]) await part(pathOf);
}
