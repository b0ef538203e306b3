import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { commonest, range, sum } from "../../src/core/arrays.ts";
import * as wenmai from "../../src/index.ts";
import { reportData } from "../../src/report/report.ts";
import { filterableColumns } from "../../src/topics/views/columns.ts";
import { resultsOf } from "../../src/topics/views/results.ts";
import { answers, reviews } from "../support/reviews.ts";

const { fitTopics, measureTopics, topicsByGroup, topicsOverTime } = wenmai;
const analysis = await fitTopics(reviews, { topics: 4, measure: "rating" });
const topicOf = (theme) => analysis.documents[theme].topic;

function plainMeasure(rows) {
  const values = rows.map(({ rating }) => rating).filter((rating) => rating !== "");
  return { count: values.length, sum: sum(values), mean: sum(values) / values.length };
}

function expectMeasured({ topics, documents }, rows = reviews) {
  for (const { id, measures } of topics) {
    const mentions = ({ topic, mentions = [{ topic }] }) => mentions.some((one) => one.topic === id);
    expect(measures.rating).toMatchObject(plainMeasure(rows.filter((_, row) => mentions(documents[row]))));
  }
}

describe("a measure", () => {
  test("is summed up for each topic, with its pull on the overall mean", () => {
    expectMeasured(analysis);
    const without = plainMeasure(reviews.filter((_, row) => row % 4 > 0));
    expect(analysis.topics[topicOf(0)].measures.rating).toMatchObject({
      pull: expect.closeTo(plainMeasure(reviews).mean - without.mean, 12),
      difference: "lower",
    });
  });

  test("follows edits, can be changed later, and stays out of the model", async () => {
    const merged = await wenmai.mergeTopics(analysis, [[0, 1]]);
    expectMeasured(merged);
    const undone = await wenmai.editTopics(measureTopics(merged, ["floor"]), { type: "undo" });
    expect(undone.topics.map(({ measures }) => Object.keys(measures))).toEqual(Array(4).fill(["floor"]));
    expect(measureTopics(analysis, []).topics[0]).not.toHaveProperty("measures");
    expect(JSON.stringify(merged.model.topics)).not.toContain("measures");
  });

  test.each([
    ["stars", /no "stars"\. Choose from: "id", "text", "date", "rating"/],
    ["product", /"product" has "toaster" in document r0, and 478 more/],
    ["empty", /"empty" is empty/],
    ["odd", /"odd" has "five" in document r7\./],
  ])("cannot be %s", async (measure, message) => {
    const rows = reviews.map((row, at) => ({ ...row, empty: "N/A", odd: at === 7 ? "five" : 5 }));
    await expect(fitTopics(rows, { measure })).rejects.toThrow(message);
  });
});

test("groups that are numbers sort as numbers, and chance differences are not marked", async () => {
  const { groups, topics } = await topicsByGroup(analysis, "Floor");
  expect(groups.map(({ label }) => label)).toEqual(["2", "9", "10"]);
  expect(groups[0].measures.rating).toMatchObject(plainMeasure(reviews.filter(({ floor }) => floor === 2)));
  expect(topics.flatMap(({ differences }) => differences)).toEqual(Array(12).fill(null));
});

test("real differences are marked, and blank values are counted", async () => {
  const { groups, topics, ungrouped } = await topicsByGroup(analysis, "product");
  expect([groups.map(({ label }) => label), ungrouped]).toEqual([["toaster", "kettle"], 1]);
  expect(topics[topicOf(2)].differences).toEqual(["lower", "higher"]);
});

test("a product that starts late makes no trend within the products, and a new theme is still new", async () => {
  const early = await fitTopics(
    reviews.filter((_, row) => row % 4 < 3),
    { topics: 3 },
  );
  const { topic } = early.documents[2];
  expect((await topicsOverTime(early)).topics[topic].trend).toBe("rising");
  const within = (await topicsOverTime(early, { by: "product" })).topics[topic];
  expect(within).toMatchObject({ trend: "steady", pooledTrend: "rising", expected: within.sizes });

  const { topics } = await topicsOverTime(analysis, { by: "product" });
  expect(range(4).map((theme) => topics[topicOf(theme)].latest)).toEqual([
    ...Array(3).fill(undefined),
    { kind: "new", since: 10 },
  ]);
});

test("rows that `where` leaves out are in no denominator, and not in the report", async () => {
  const rows = reviews.map((row, at) => (at === 2 ? { ...row, rating: "unknown" } : row));
  const some = await fitTopics(rows, { topics: 3, where: "product=toaster", measure: "rating" });
  const kept = rows.filter(({ product }) => product === "toaster");
  const [trends, groups] = [await topicsOverTime(some), await topicsByGroup(some, "floor")];
  const sizes = [trends.periods, groups.groups].map((slices) => sum(slices.map(({ size }) => size)));
  expect([...sizes, trends.undated, groups.ungrouped]).toEqual([kept.length, kept.length, 0, 0]);
  const overall = some.topics[0].measures.rating;
  const others = plainMeasure(kept.filter(({ id }) => some.documents[id.slice(1)].topic !== 0));
  expect(overall.pull).toBeCloseTo(plainMeasure(kept).mean - others.mean, 12);

  const data = await reportData(some, { trends, groups, reportField: "product" });
  expect(data.documents.indices.map((index) => rows[index])).toEqual(kept);
  expect(JSON.stringify(data).match(/kettle|referee/g)).toBeNull();
  const { results, sheets } = resultsOf(some, {});
  expect([...results].map(({ cells }) => cells.excluded)).toEqual(rows.map((row) => !kept.includes(row)));
  expect(sum(sheets[0].rows.map((row) => row[sheets[0].columns.indexOf("share")].value))).toBeCloseTo(1);
});

describe("with passages", async () => {
  const byPassage = await fitTopics(answers, { topics: 4, unit: "passage", measure: "rating" });
  const sizes = byPassage.topics.map(({ size }) => size);

  test("every view counts the documents that mention a topic", async () => {
    expect(sum(sizes)).toBeGreaterThan(1.9 * answers.length);
    expectMeasured(byPassage, answers);
    for (const { topics } of [await topicsOverTime(byPassage), await topicsByGroup(byPassage, "ward")])
      expect(topics.map((topic) => sum(topic.sizes))).toEqual(sizes);
    expect((await wenmai.topicTree(byPassage)).size).toBe(answers.length);
    const map = await wenmai.topicMap(byPassage);
    expect([map.rows, map.data.some(Number.isNaN)]).toEqual([answers.length, false]);
  });

  test("the labelled rows have a 0/1 column a topic", () => {
    const rows = [...resultsOf(byPassage, {}).results];
    const totals = byPassage.topics.map(({ id, label }) =>
      sum(rows.map(({ cells }) => cells[`topic_${id}: ${label}`])),
    );
    expect(totals).toEqual(sizes);
    expect(rows[1].data.mentions).toEqual(byPassage.documents[1].mentions);
  });
});

test("every view is the same of a loaded analysis and of a JSON copy", async () => {
  const folder = mkdtempSync(join(tmpdir(), "wenmai-views-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  await wenmai.saveAnalysis(analysis, join(folder, "saved"));
  const viewsOf = async (source) => {
    const [trends, groups] = [await topicsOverTime(source), await topicsByGroup(source, "product")];
    return [
      source.topics,
      trends,
      groups,
      wenmai.evaluateTopics(source),
      await reportData(source, { trends, groups }),
    ];
  };
  const expected = await viewsOf(analysis);
  expect(await viewsOf(await wenmai.loadAnalysis(join(folder, "saved")))).toEqual(expected);
  expect(await viewsOf(JSON.parse(JSON.stringify(analysis)))).toEqual(expected);
});

test("a model on its own has a tree and a report, and says that the rest needs the documents", async () => {
  const { topics, tree, documents } = await reportData(analysis.model, {});
  expect([topics.map(({ members }) => members.length), tree.size, documents.texts]).toEqual([
    [120, 120, 120, 120],
    480,
    [],
  ]);
  for (const view of [topicsOverTime, wenmai.topicMap, (model) => topicsByGroup(model, "product")])
    await expect(view(analysis.model)).rejects.toThrow("needs the documents");
});

test("a report holds only the columns that were chosen", async () => {
  const data = await reportData(analysis, { groups: await topicsByGroup(analysis, "product") });
  expect(data.columns.map(({ name }) => name)).toEqual(["product", "rating"]);
  expect(JSON.stringify(data).match(/example\.com|floor/g)).toBeNull();
  await expect(reportData(analysis, { reportField: "shop" })).rejects.toThrow(
    /"reportField" names no column/,
  );
  expect(filterableColumns(reviews)).toEqual(["rating", "product", "floor", "email"]);
});

test("many topics go under a few parents, each mostly of one theme", async () => {
  const many = await fitTopics(reviews, { topics: 40 });
  const parents = await wenmai.topicParents(many);
  expect(parents.length).toBe(8);
  expect(parents.flatMap(({ topics }) => topics).sort((a, b) => a - b)).toEqual(range(40));
  for (const { topics } of parents) {
    const themes = range(480)
      .filter((row) => topics.includes(many.documents[row].topic))
      .map((row) => row % 4);
    expect(commonest(themes)[1] / themes.length).toBeGreaterThan(2 / 3);
  }
  expect(await wenmai.topicParents(analysis)).toBeUndefined();
  const codes = many.model.topics.map((topic) => ({ ...topic, namedBy: "codebook" }));
  expect(await wenmai.topicParents({ ...many.model, topics: codes })).toBeUndefined();
});
