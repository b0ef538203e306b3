import { expect, test } from "vitest";
import { sum } from "../../src/core/arrays.ts";
import { fitTopics, renameTopics, topicReport, topicsByGroup, topicsOverTime } from "../../src/index.ts";
import { answers, reviews } from "../support/reviews.ts";
import { download, reportOpener, textOf } from "./report-page.ts";

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true };
const analysis = await fitTopics(reviews, { topics: 4, measure: "rating" });
const labelOf = (theme) => analysis.topics[analysis.documents[theme].topic].label;
const reportOf = async (source) =>
  topicReport(source, {
    trends: await topicsOverTime(source, { by: "product" }),
    groups: await topicsByGroup(source, "product"),
    reportField: "floor",
  });
const open = reportOpener(await reportOf(analysis));

const show = (page, name) => page.getByRole("tab", { name }).click();
const textsOf = (page, selector) => page.locator(`${selector}:visible`).allTextContents();

async function filter(page, column, value) {
  if (await page.locator(".filter-bar").isHidden())
    await page.getByRole("button", { name: "Filter" }).click();
  await page.locator(".filter summary", { hasText: column }).click();
  await page
    .locator(".values label", { has: page.getByText(value, { exact: true }) })
    .first()
    .click();
  await page.keyboard.press("Escape");
}

test("the overview leads with what is new, and the measures with what pulls the mean down", async () => {
  const page = await open();
  expect(await textOf(page, ".panel section")).toContain(`New or surging${labelOf(3)}New since 2024-11`);
  await show(page, "Measures");
  const { mean, count } = analysis.topics[analysis.documents[0].topic].measures.rating;
  expect(await textOf(page, "button.ranked")).toContain(`${labelOf(0)}${count}${mean.toFixed(2)}▼`);
  expect(await page.locator(".tall .dot").count()).toBe(4);
  expect(await page.locator(".measures .plot .whisker").count()).toBe(12);
});

test("the counts, the groups and the measures follow the filters, until they are cleared", async () => {
  const page = await open();
  await filter(page, "product", "toaster");
  await filter(page, "floor", "10");
  const kept = reviews.filter(({ product, floor }) => product === "toaster" && floor === 10);
  const sizes = analysis.topics.map(({ id }) =>
    String(kept.filter((row) => analysis.documents[reviews.indexOf(row)].topic === id).length),
  );
  expect(await textsOf(page, ".topic .number")).toEqual(sizes);
  await show(page, "Groups");
  expect(await textsOf(page, ".groups thead th")).toEqual([`toaster${kept.length}`]);
  await show(page, "Measures");
  const ratings = kept.map(({ rating }) => rating).filter(Boolean);
  expect(await textOf(page, ".measures .facts")).toContain((sum(ratings) / ratings.length).toFixed(2));

  await filter(page, "rating", "(blank)");
  await page.getByText("No values").first().waitFor();
  await page.getByRole("button", { name: "Clear" }).click();
  expect(await textsOf(page, ".topic .number")).toEqual(["120", "120", "120", "120"]);
});

test("groups sort as numbers, mark what is beyond chance, and say who has none", async () => {
  const page = await open();
  await show(page, "Groups");
  expect(await textOf(page, ".groups .note")).toContain("“product”: 1 document");
  expect(await page.locator("tr", { hasText: labelOf(2) }).textContent()).toMatch(/0%▼.*▲$/);
  await page.getByLabel("Group by").selectOption("floor");
  expect(await textsOf(page, ".groups thead b")).toEqual(["2", "9", "10"]);
});

test("a trend is judged within the groups, and the reader can judge it over all", async () => {
  const early = await fitTopics(
    reviews.filter((_, row) => row % 4 < 3),
    { topics: 3 },
  );
  const page = await open(await reportOf(early));
  await show(page, "Trends");
  const row = page.locator("button.trend", { hasText: early.topics[early.documents[2].topic].label });
  expect(await row.textContent()).toContain("Steadywithin each product");
  await page.getByLabel("Judge within").selectOption("");
  expect(await row.textContent()).toContain("Rising");
});

test("on a phone what is new is on the first screen, and a tap shows the figures", async () => {
  const page = await open(undefined, PHONE);
  expect((await page.getByText("New since").first().boundingBox()).y).toBeLessThan(300);
  const parts = {
    Trends: "button.trend .chart",
    Groups: "[data-kind] td",
    Measures: "button .ranked-figures",
  };
  for (const [view, part] of Object.entries(parts)) {
    await show(page, view);
    await page.locator(part).first().tap();
    expect(await textOf(page, ".tooltip:visible")).toMatch(/\d+ of \d+ documents|95% interval/);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});

test("every chart saves as SVG, with labels as text, and as PNG", async () => {
  const label = `<b>"A" & B</b>`;
  const page = await open(await reportOf(renameTopics(analysis, { 0: label })));
  for (const view of ["Map", "Tree", "Trends", "Groups", "Measures"]) {
    await show(page, view);
    const source = String(await download(page, "Save this chart", "SVG"));
    const texts = await page.evaluate((source) => {
      const drawing = new DOMParser().parseFromString(source, "image/svg+xml");
      return [...drawing.querySelectorAll("text")].map((text) => text.textContent);
    }, source);
    expect(texts).toEqual(expect.arrayContaining([label, "480 documents"]));
  }
  const png = await download(page, "Save this chart", "PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16) > 1500]).toEqual(["PNG", true]);
});

test("each passage is marked with its topic, in the title too", async () => {
  const byPassage = await fitTopics(answers, { topics: 4, unit: "passage" });
  const page = await open(await topicReport(byPassage));
  expect(await textsOf(page, ".topic .number")).toEqual(byPassage.topics.map(({ size }) => String(size)));
  await page.getByRole("searchbox").fill(`"${answers[0].title}"`);
  await page.locator(".documents button", { has: page.locator("b mark") }).click();
  const marked = await page
    .locator(".passage")
    .evaluateAll((passages) => passages.map(({ dataset, textContent }) => [dataset.topic, textContent]));
  expect(marked).toEqual(
    byPassage.documents[0].mentions.map(({ topic, start, end, field = "text" }) => [
      byPassage.topics[topic].label,
      answers[0][field].slice(start, end),
    ]),
  );
});

test("many topics are listed under parents, which open", async () => {
  const page = await open(await reportOf(await fitTopics(reviews, { topics: 40 })));
  expect(await page.locator(".topic:visible").count()).toBe(8);
  await page.locator(".topic[data-kind=parent]").first().click();
  const sizes = await textsOf(page, ".topic[data-kind=child] .number");
  expect(await textOf(page, ".byline .facts")).toContain(`${sum(sizes.map(Number))} documents`);
  await show(page, "Groups");
  expect(await page.locator("tr[data-kind]:not([data-kind=parent])").count()).toBe(40);
});

test("a model on its own shows its tree, and each topic's words, description and stability", async () => {
  const topics = analysis.model.topics.map((topic) => ({
    ...topic,
    description: "What it is.",
    stability: 0.25,
  }));
  const page = await open(await topicReport({ ...analysis.model, topics }));
  expect(await page.getByRole("tab").allTextContents()).toEqual(["Tree"]);
  await page.locator(".topic").first().click();
  expect(await textOf(page, ".panel")).toMatch(/120 documents.*stability 0\.25What it is\..*unstable/);
  expect(await textsOf(page, ".words li")).toEqual(topics[0].words.map(({ text }) => text));
});
