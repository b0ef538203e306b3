import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { eventReport, findEvents, matchPairs, matchReport } from "../../src/index.ts";
import { collect } from "../../src/text/corpus/batches.ts";
import { workspace } from "../support/cli.ts";
import { QUAKES } from "../support/news.ts";
import { launchChromium } from "./chromium.js";

const MARKUP = `</script><img src=x onerror="document.title='ran'">`;
const [a, b, c] = QUAKES.english.map((text, at) => ({
  id: MARKUP,
  title: at ? "" : MARKUP,
  text,
  date: `2013-07-0${at + 2}`,
}));
const { folder, write } = workspace();
const browser = await launchChromium();
afterAll(() => browser.close());

/** The test fails if the page asks for anything else, logs anything, or makes markup of a text. */
async function open(html, width = 1400) {
  const url = pathToFileURL(join(folder, write("page.html", html))).href;
  const page = await browser.newPage({ viewport: { width, height: 800 } });
  const complaints = [];
  page.on("request", (request) => request.url() === url || complaints.push(request.url()));
  page.on("console", (message) => complaints.push(message.text()));
  page.on("pageerror", (error) => complaints.push(error.stack));
  onTestFinished(async () => {
    expect([await page.locator("img").count(), complaints]).toEqual([0, []]);
    await page.close();
  });
  await page.goto(url);
  await page.locator("h1").waitFor();
  return page;
}

test("a concept lights its sentences in both articles, and the list switches pairs", async () => {
  const page = await open(
    await matchReport(
      await collect(
        matchPairs([
          { a, b },
          { a, b: c },
        ]),
      ),
    ),
  );
  expect(await page.locator("article .prose").allTextContents()).toEqual([a.text, b.text]);
  expect(await page.locator("article h2").first().textContent()).toBe(MARKUP);
  await page.locator(".concept", { hasText: "Bener Meriah" }).press("Enter");
  expect(await page.locator(".sentence").allTextContents()).toEqual([
    "Rescuers in Bener Meriah searched collapsed houses.",
    "At least 22 people died on Tuesday, most of them in Bener Meriah district.",
  ]);

  await page.locator(".fact", { hasText: "6.1" }).click();
  expect(await page.locator(".sentence").allTextContents()).toEqual(["6.1", "6.1"]);

  await page.locator(".topic").nth(1).click();
  await page.locator(".language").click();
  expect(await page.locator(".verdict h2").textContent()).toBe("不匹配");
  const boxes = await page
    .locator(".concept text")
    .evaluateAll((labels) => labels.map((each) => each.getBoundingClientRect().toJSON()));
  const overlap = (p, q) =>
    p !== q && p.left < q.right && q.left < p.right && p.top < q.bottom && q.top < p.bottom;
  expect(boxes.filter((p) => boxes.some((q) => overlap(p, q)))).toEqual([]);
});

test("events can be searched and read", async () => {
  const documents = [a, b, c, ""];
  const page = await open(await eventReport(await findEvents(documents), documents));
  expect(await page.locator(".header .facts").textContent()).toBe(
    "4 articles · 2 events, 1 with several articles · 2013-07-02 – 2013-07-04",
  );
  await page.locator(".documents > button").nth(1).click();
  expect(await page.locator(".prose").textContent()).toBe(b.text);
  await page.locator("[type=search]").fill("manokwari");
  await page.locator(".topic").click();
  expect(await page.locator(".prose").textContent()).toBe(c.text);
});

test("a search shows the article that it found, and dates keep their precision and sort the list", async () => {
  const documents = [a, b, { ...c, date: "2014-05" }];
  const page = await open(await eventReport(await findEvents(documents), documents));
  const dates = () => page.locator(".topic .facts").allTextContents();
  expect(await dates()).toEqual(["2013-07-02 – 2013-07-03", "2014-05"]);
  await page.locator("select").selectOption("newest");
  expect(await dates()).toEqual(["2014-05", "2013-07-02 – 2013-07-03"]);
  await page.locator("[type=search]").fill('"dug through"');
  expect(await page.locator(".documents .hit").allTextContents()).toEqual(["dug through"]);
  expect(await page.locator(".prose").textContent()).toBe(b.text);
});

test("a story is a timeline of its events", async () => {
  const documents = [{ ...b, date: "2013-08-20" }, a];
  const page = await open(await eventReport(await findEvents(documents), documents));
  await page.locator(".to-story").click();
  expect(await page.locator(".timeline .facts").allTextContents()).toEqual([
    "2013-07-02 · 1 article",
    "2013-08-20 · 1 article",
  ]);
  await page.locator(".timeline > button").first().click();
  expect(await page.locator(".prose").textContent()).toBe(a.text);
});

test("on a phone an article opens over the list and closes again, and a lack of dates is told", async () => {
  const page = await open(await eventReport(await findEvents(QUAKES.english), QUAKES.english), 390);
  expect(await page.locator(".header .facts").textContent()).toContain("no dates");
  await page.locator(".documents > button").nth(1).click();
  expect(await page.locator(".prose").isVisible()).toBe(true);
  await page.locator(".close").click();
  expect(await page.locator(".prose").isVisible()).toBe(false);
});
