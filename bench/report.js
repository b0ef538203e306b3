import { mkdirSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { fitTopics, topicReport } from "../dist/index.js";
import { launchChromium } from "../test/browser/chromium.js";
import { median, printTable, readRecords, scratch, seconds, warm } from "./support.js";

const LARGE = 100_000;

/** No corpus at hand is that large, so each document joins two neighbouring records of one that is not. */
function enlarged(records) {
  return Array.from({ length: LARGE }, (_, index) => {
    const [own, next] = [index, index + 1 + Math.floor(index / records.length)];
    return `${records[own % records.length].text} ${records[next % records.length].text.slice(0, 100)}`;
  });
}

/** The milliseconds between frames while an arrow key pans the map in each. */
async function panFrames() {
  const canvas = document.querySelector("canvas");
  const gaps = [];
  for (let frame = 0, last = performance.now(); frame < 120; frame++) {
    canvas.dispatchEvent(new KeyboardEvent("keydown", { key: frame % 4 < 2 ? "ArrowLeft" : "ArrowRight" }));
    await new Promise(requestAnimationFrame);
    gaps.push(performance.now() - last);
    last = performance.now();
  }
  return gaps;
}

async function browse(browser, path) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const opening = await warm(async () => {
    await page.goto(pathToFileURL(path).href);
    await page.waitForSelector(".label:visible");
  });
  const gaps = await page.evaluate(panFrames);
  await page.close();
  const slow = gaps.toSorted((a, b) => a - b)[Math.floor(0.95 * gaps.length)];
  return [seconds(opening.seconds), `${median(gaps).toFixed(0)} ms, ${slow.toFixed(0)} ms`];
}

export default async function report(pathOf) {
  const passages = readRecords(pathOf("en/sotu"));
  const corpora = {
    "en/sotu": passages,
    "zh/dated": readRecords(pathOf("zh/dated")),
    "en/sotu, enlarged": enlarged(passages),
    "zh/thucnews-titles, enlarged": enlarged(readRecords(pathOf("zh/thucnews-titles"))),
  };
  mkdirSync(scratch(""), { recursive: true });
  const path = scratch("report.html");
  const browser = await launchChromium();
  const rows = [];
  try {
    for (const [name, documents] of Object.entries(corpora)) {
      const fit = await warm(() => fitTopics(documents), 1);
      // The map is remembered for an analysis's assignments, so each run gets its own.
      const unmapped = () => ({ ...fit.result, assignments: { ...fit.result.assignments } });
      const made = await warm(() => topicReport(unmapped()), 1);
      writeFileSync(path, made.result);
      const cost = `${seconds(made.seconds)} (${Math.round((100 * made.seconds) / fit.seconds)}%)`;
      const size = `${(made.result.length / 1e6).toFixed(1)} MB`;
      rows.push([name, documents.length, seconds(fit.seconds), cost, size, ...(await browse(browser, path))]);
    }
  } finally {
    await browser.close();
  }
  printTable(
    ["Corpus", "Documents", "Fit", "Report", "File", "Opens in", "Frame: median, 95th percentile"],
    rows,
  );
}
