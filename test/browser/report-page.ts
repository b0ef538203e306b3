import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./chromium.js";

/** Gives a test file a browser, and a function that opens reports in it. */
export function reportOpener(report) {
  const folder = mkdtempSync(join(tmpdir(), "wenmai-report-"));
  const launching = launchChromium();
  let pages = 0;
  afterAll(async () => {
    await (await launching).close();
    rmSync(folder, { recursive: true });
  });

  /** Opens a report from a file. The test fails if the page asks for anything else, or logs anything. */
  return async function open(html = report, options = {}) {
    const url = pathToFileURL(join(folder, `${pages++}.html`));
    writeFileSync(url, html);
    const page = await (await launching).newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const complaints = [];
    page.on("request", (request) => request.url() === url.href || complaints.push(request.url()));
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack));
    onTestFinished(async () => {
      await page.close();
      expect(complaints).toEqual([]);
    });
    page.setDefaultTimeout(10_000);
    await page.goto(url.href);
    await page.waitForSelector("canvas[width], .tree");
    return page;
  };
}

export const textOf = (page, selector) => page.locator(selector).first().textContent();

/** The bytes that a button saves, or one of the formats in its menu. */
export async function download(page, title, format) {
  const saved = page.waitForEvent("download");
  await page.getByTitle(title).filter({ visible: true }).first().click();
  if (format) await page.getByRole("button", { name: `Save as ${format}` }).click();
  return readFileSync(await (await saved).path());
}
