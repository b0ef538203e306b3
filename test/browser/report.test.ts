import Papa from "papaparse";
import { expect, test } from "vitest";
import { fitTopics, renameTopics, topicReport, topicsByGroup, topicsOverTime } from "../../src/index.ts";
import { pageOf } from "../../src/report/html.ts";
import { reportData } from "../../src/report/report.ts";
import { themedTexts } from "../support/corpora.ts";
import { download, reportOpener, textOf } from "./report-page.ts";

const MARKUP = `</script><img src=x onerror="document.title='ran'"><!-- &amp;`;
const documents = [
  // The first theme is absent from the early years.
  ...themedTexts(400).map((text, i) => ({
    text,
    date: i % 4 === 0 ? 2015 + (i % 5) : 2000 + Math.floor(i / 20),
  })),
  { id: MARKUP, title: MARKUP, text: `${MARKUP} zebra rocket orbit satellite` },
  { id: "formula", text: '=HYPERLINK("x"), zebra\nbank loan 银行' },
  { id: "blank", text: "" },
];

const result = await fitTopics(documents, { topics: 4 });
const report = await topicReport(result, { title: MARKUP, trends: await topicsOverTime(result) });
const open = reportOpener(report);

const labelBoxes = (page) =>
  page
    .locator(".label:visible")
    .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().toJSON()));

async function search(page, query) {
  await page.getByRole("searchbox").fill(query);
  await page.getByText(`Matching “${query}”`).waitFor();
}

async function save(page, title, format) {
  const csv = String(await download(page, title, format));
  expect(csv[0]).toBe("\ufeff");
  return Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
}

test("markup in a title, a label, an id or a text shows as text", async () => {
  const renamed = await renameTopics(result, { 0: MARKUP });
  const page = await open(await topicReport(renamed, { title: MARKUP }));
  await search(page, "onerror");
  await page.locator(".documents button").click();
  await page.getByRole("tab", { name: "Tree" }).click();
  for (const selector of ["h1", ".topic", "article h2", "article .facts", ".prose", ".tree"])
    expect(await textOf(page, selector)).toContain(MARKUP);
  expect(await page.title()).toBe(MARKUP);
  expect(await page.locator("img").count()).toBe(0);
});

test("a topic shows its words, summary and typical documents, which open with the words marked", async () => {
  const page = await open();
  const [topic] = result.topics;
  const words = topic.words.map(({ text }) => text);
  await page.locator(".topic").first().click();
  expect(await textOf(page, ".panel h2")).toBe(topic.label);
  expect(await page.locator(".words li").allTextContents()).toEqual(words);
  expect(await page.locator("blockquote p").allTextContents()).toEqual(topic.summary);

  await page.locator(".documents button").first().click();
  const { text } = documents[topic.typicalDocuments[0]];
  expect(await textOf(page, ".prose")).toBe(text);
  expect(await page.locator(".prose mark").allTextContents()).toEqual(
    expect.arrayContaining(
      text.split(" ").filter((word) => words.includes(word) && !text.includes(`${word}s`)),
    ),
  );
});

test.each([
  ["ZEBRA", 2],
  ["zebra loan", 1],
  ['"zebra bank"', 1],
  ['"loan zebra"', 0],
  ["银行", 1],
  ["(.*[", 0],
])("a search for %s finds %i", async (query, matches) => {
  const page = await open();
  await search(page, query);
  expect(await page.locator(".documents button").count()).toBe(matches);
  const counts = await page.locator(".topic .number").allTextContents();
  expect(counts.reduce((sum, count) => sum + Number(count), 0)).toBe(matches);
});

test("a report of a sample says so, and still counts every document", async () => {
  const data = await reportData(result, {});
  const topics = data.topics.map(({ size, members, ...topic }) => {
    return { ...topic, size: 2 * size, members: [...members, ...members.map((row) => row + 403)] };
  });
  const page = await open(await pageOf({ ...data, topics, documents: { ...data.documents, total: 806 } }));
  expect(await textOf(page, ".header .facts")).toMatch(/^806 documents.*a sample of 403$/);
  expect(await textOf(page, ".topic .number")).toBe(String(topics[0].size));
  await page.locator(".topic").first().click();
  expect(await textOf(page, ".byline .facts")).toContain(`${topics[0].size} documents`);
  await search(page, "zebra");
  expect(await textOf(page, ".byline .facts")).toContain("in the sample");
});

test("the groups show each topic's share of each", async () => {
  const groups = await topicsByGroup(
    result,
    documents.map((_, row) => (row % 4 === 0 && row < 400 ? MARKUP : "rest")),
  );
  const page = await open(await topicReport(result, { groups }));
  await page.getByRole("tab", { name: "Groups" }).click();
  expect(await page.locator(".groups thead b").allTextContents()).toEqual(["rest", MARKUP]);
  const { topic } = result.documents[0];
  const cell = page.locator(".groups tbody tr").nth(topic).locator("td").last();
  expect(await cell.textContent()).toBe("100%▲");
  await cell.click();
  expect(await textOf(page, ".panel h2")).toBe(result.topics[topic].label);
});

test("the map selects by label, opens a dot, and moves by drag and wheel", async () => {
  const page = await open();
  const [label] = await labelBoxes(page);
  const [x, y] = [label.x + label.width / 2, label.y + label.height / 2];
  await page.mouse.click(x, y);
  expect(await textOf(page, ".panel h2")).toBe(result.topics[0].label);

  await page.mouse.down();
  await page.mouse.move(x + 10, y + 20);
  await page.mouse.up();
  await expect.poll(async () => (await labelBoxes(page))[0].y).toBeCloseTo(label.y + 20, -0.5);

  await search(page, "HYPERLINK");
  await page.locator(".topic:not(.faded)").click();
  await page.keyboard.press("Escape");
  await page.locator(".documents button").click();
  const ring = await page.locator(".ring:visible").boundingBox();
  await page.keyboard.press("Escape");
  // Zooming about the dot keeps it in place, and takes any label off it.
  await page.mouse.move(ring.x + 7, ring.y + 7);
  await page.mouse.wheel(0, -900);
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  await page.mouse.click(ring.x + 7, ring.y + 7);
  expect(await textOf(page, "article .facts")).toContain("#formula");
});

test("the keyboard reaches topics, documents, the map and the search", async () => {
  const page = await open();
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await press("/", ...Array(6).fill("Tab"), "ArrowDown", "Enter");
  expect(await textOf(page, ".panel h2")).toBe(result.topics[1].label);

  const before = await labelBoxes(page);
  await press("Tab", "Tab", "Tab", "+", "ArrowLeft");
  await expect.poll(() => labelBoxes(page)).not.toEqual(before);
  await press("0");
  await expect.poll(() => labelBoxes(page)).toEqual(before);

  await page.getByRole("slider").focus();
  await press("Home", "ArrowRight");
  expect(await textOf(page, ".reading b")).toBe("2001");
  await press("Tab", "Enter");
  await page.waitForSelector("article");
  await press("Escape");
  expect(await page.locator(".documents button:focus").count()).toBe(1);
  await press("Escape");
  expect(await textOf(page, ".panel .strip")).toBe("At a glance");
});

test("the tree selects whole branches, and the trends say what rises", async () => {
  const page = await open();
  await page.getByRole("tab", { name: "Tree" }).click();
  await page.locator(".fork").first().click();
  expect(await page.locator(".topic[aria-pressed=true]").count()).toBe(4);

  await page.getByRole("tab", { name: "Trends" }).click();
  const { label } = result.topics[result.documents[0].topic];
  expect(await page.locator("button.trend").nth(3).textContent()).toContain(`${label}Rising`);
  expect(await textOf(page, ".trends .note")).toContain("3 documents");
});

test("CSV holds every document, the chosen ones or the topics, and no formula", async () => {
  const page = await open();
  const all = await save(page, "Save every document");
  expect(all.map(({ topic }) => Number(topic))).toEqual(result.documents.map(({ topic }) => topic));
  expect(all.at(-2).text).toBe(`'${documents.at(-2).text}`);
  await search(page, "zebra");
  expect((await save(page, "Save these")).map(({ id }) => id).sort()).toEqual([MARKUP, "formula"]);
  expect((await save(page, "Save the topics", "CSV")).map(({ label }) => label)).toEqual(
    result.topics.map(({ label }) => label),
  );
});

test("the page and its CSV say when a text was shortened", async () => {
  const page = await open(await topicReport(result, { longestText: 50 }));
  expect(await textOf(page, ".panel .note")).toContain("first 50 characters of 401 long texts");
  expect((await save(page, "Save every document"))[0]).toMatchObject({ text_shortened: "true" });
  await page.locator(".topic").first().click();
  await page.locator(".documents button").first().click();
  expect(await textOf(page, "article .note")).toContain("first 50 characters");
});

test("a Chinese corpus opens in Chinese, and language and theme switch without losing the selection", async () => {
  const chinese = await topicReport(await fitTopics(themedTexts(80, "chinese")));
  const page = await open(chinese, { colorScheme: "dark" });
  expect(await textOf(page, "h1")).toBe("主题报告");
  expect(await page.getAttribute("html", "data-theme")).toBe("dark");
  await page.locator(".topic").first().click();
  await page.getByRole("button", { name: "English" }).click();
  await page.getByTitle("light and dark").click();
  expect(await textOf(page, "h1")).toBe("Topic report");
  expect(await page.getAttribute("html", "data-theme")).toBe("light");
  expect(await page.locator(".topic[aria-pressed=true]").count()).toBe(1);
});

test("on a phone nothing overflows, labels never collide, and details come into view", async () => {
  const many = await topicReport(await fitTopics(documents, { topics: 60 }));
  const page = await open(many, { viewport: { width: 360, height: 700 }, hasTouch: true });
  const boxes = await labelBoxes(page);
  expect(boxes.length).toBeGreaterThan(5);
  for (const [at, a] of boxes.entries())
    for (const b of boxes.slice(at + 1))
      expect(a.left >= b.right || b.left >= a.right || a.top >= b.bottom || b.top >= a.bottom).toBe(true);
  await page.locator(".topic").first().tap();
  expect((await page.locator(".panel h2").boundingBox()).y).toBeLessThan(600);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

test.each([[["the", "of", ""]], [["rocket orbit"]], [themedTexts(5)]])(
  "tiny corpus %# opens",
  async (texts) => {
    const page = await open(await topicReport(await fitTopics(texts)));
    await page.locator(".topic").first().click();
    await page.locator(".documents button").first().click();
    await page.waitForSelector("article");
  },
);
