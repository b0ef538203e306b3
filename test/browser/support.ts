import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { serverStarter } from "../server/support.ts";
import { launchChromium } from "./chromium.js";

export const PHONE = { width: 360, height: 740 };

/** A server and a browser for one file's tests. */
export function appUnderTest(data) {
  const [app, start] = [{}, serverStarter()];
  beforeAll(async () => {
    [app.browser, app.server] = await Promise.all([launchChromium(), start(data)]);
  });
  afterAll(() => app.browser?.close());

  /** The test fails if the page throws, breaks its own policy, or asks any other server for anything. */
  async function open(locale = "en-US", options = {}) {
    const { address = app.server.address, viewport = { width: 1280, height: 800 } } = options;
    const page = await app.browser.newPage({ locale, viewport });
    const complaints = [];
    const { origin } = new URL(address);
    page.on("request", (request) => request.url().startsWith(origin) || complaints.push(request.url()));
    page.on(
      "console",
      (message) => /status of 4|ERR_FAILED/.test(message.text()) || complaints.push(message.text()),
    );
    page.on("pageerror", (error) => complaints.push(error.stack));
    onTestFinished(async () => {
      await page.close();
      expect(complaints).toEqual([]);
    });
    page.setDefaultTimeout(30_000);
    await page.goto(address);
    return page;
  }

  /** Fits a job through the API, and opens its page. */
  async function openJob(body, locale = "en-US") {
    const { server } = app;
    const { id } = await server.until((await server.call("/v1/jobs", body)).body.id, ["done"]);
    const page = await open(locale, { address: `${server.address}#/jobs/${id}` });
    await page.locator(".topic").first().waitFor();
    return { id, page, result: async () => (await server.call(`/v1/jobs/${id}/result`)).body };
  }
  return { app, open, openJob, start };
}

export const press = (within, name) => within.getByRole("button", { name, exact: true }).click();
export const labelsOn = (page) => page.locator(".topic .name").allTextContents();
export const seeTopics = (page, text, count) =>
  page.locator(".header").getByText(text.topicCount(count)).waitFor();

/** Presses what opens the browser's chooser, and chooses. */
export async function choose(page, name, files) {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByText(name, { exact: true }).click(),
  ]);
  await chooser.setFiles(files);
}

export const openDownloads = (page, text) => page.locator("summary", { hasText: text.download }).click();

/** Downloads a file into a folder, and returns its path. */
export async function saveAs(page, text, name, folder) {
  await openDownloads(page, text);
  const item = page.getByText(text.downloads[name][0], { exact: true });
  const [download] = await Promise.all([page.waitForEvent("download"), item.click()]);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  return path;
}
