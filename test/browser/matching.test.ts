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
async function open(html) {
  const url = pathToFileURL(join(folder, write("page.html", html))).href;
  const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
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
