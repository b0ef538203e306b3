import { describe, expect, test } from "vitest";
import { code, codesIn, codingTask, macroF1 } from "../../bench/coding-task.js";
import { evaluateTopics, findEvents, fitTopics, keywords, matchPairs, summarize } from "../../dist/index.js";
import { CLUTTER, cluttered } from "../support/clutter.ts";
import { readSet, shuffled, wordsOnly } from "./data.ts";
import { FLOORS } from "./floors.ts";
import { bCubed, keywordF1, mean, rouge1 } from "./metrics.ts";

/** Larger sets are sampled, to keep the suite short. */
const MOST = { documents: 10_000, cluttered: 1000, pairs: 600 };
const DOCUMENTS_OF_PAIRS = { "zh/stories": "zh/events" };

const isChinese = (name) => name.startsWith("zh/");
const labelled = (name) => shuffled(readSet(name).filter(({ label, text }) => label != null && text.trim()));

async function agreement(records) {
  const result = await fitTopics(records.map(wordsOnly), { threads: 1 });
  return evaluateTopics(result, { labels: records.map(({ label }) => label) }).agreement;
}

async function meanOf(items, measure) {
  const values = [];
  for (const item of items) values.push(await measure(item));
  return mean(values);
}

const MEASURES = {
  topics: (name) => agreement(labelled(name).slice(0, MOST.documents)),

  topicsOfFew(name) {
    const records = labelled(name);
    return meanOf([0, 300, 600], (start) => agreement(records.slice(start, start + 300)));
  },

  async clutter(name) {
    const records = labelled(name).slice(0, MOST.cluttered);
    const texts = records.map(({ text }) => text);
    const of = (own) => agreement(records.map(({ label }, at) => ({ label, text: own[at] })));
    const figures = [];
    for (const kind of CLUTTER) figures.push(await of(cluttered(texts, kind)));
    return Math.min(...figures) - (await of(texts));
  },

  async coding(name) {
    const task = codingTask(shuffled(readSet(name)), 5);
    return macroF1(task, codesIn(await code(task, { threads: 1 })));
  },

  keywords: (name) =>
    meanOf(readSet(name), (record) => {
      const found = keywords(wordsOnly(record)).map(({ text }) => text);
      return keywordF1(record.keywords, found, isChinese(name) ? 5 : 10);
    }),

  summaries: (name) =>
    meanOf(readSet(name), async ({ text, summaries: [reference] }) => {
      const summary = (await summarize(text)).map(({ text }) => text);
      return rouge1(reference, summary.join("\n"), isChinese(name));
    }),

  async pairs(name) {
    const texts = new Map(
      readSet(`${DOCUMENTS_OF_PAIRS[name] ?? name}-docs`).map(({ id, text }) => [id, text]),
    );
    const pairs = shuffled(readSet(`${name}-pairs-test`))
      .slice(0, MOST.pairs)
      .map(({ a, b, label }) => ({ a: texts.get(a), b: texts.get(b), label }));
    const level = name === "zh/stories" ? "story" : "event";
    let right = 0;
    for await (const { pair, match } of matchPairs(pairs, { level, evidence: false, threads: 1 }))
      if (Number(match) === pair.label) right++;
    return (100 * right) / pairs.length;
  },

  async events(name) {
    const records = shuffled(readSet(name).filter(({ event }) => event.startsWith("test")));
    const { documents } = await findEvents(
      records.map(({ text }) => text),
      { threads: 1 },
    );
    return bCubed(
      records.map(({ event }) => event),
      documents.map(({ event }) => event),
    );
  },
};

describe.each(Object.keys(FLOORS))("%s", (measure) => {
  test.each(Object.entries(FLOORS[measure]))("%s reaches %d", async (name, floor) => {
    const figure = await MEASURES[measure](name);
    process.stdout.write(`${measure} on ${name}: ${figure.toPrecision(3)}, with a floor of ${floor}\n`);
    expect(figure).toBeGreaterThanOrEqual(floor);
  });
});
