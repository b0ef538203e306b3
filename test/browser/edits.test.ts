import { join } from "node:path";
import { expect, test } from "vitest";
import { APP_STRINGS } from "../../src/server/page/strings.ts";
import { workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";
import { appUnderTest, choose, labelsOn, openDownloads, press, saveAs, seeTopics } from "./support.ts";

const { en } = APP_STRINGS;
const { folder } = workspace();
const { app, openJob } = appUnderTest(join(folder, "data"));
const JOB = { documents: themedTexts(80), topics: 4 };

async function askForTopics(page, count) {
  await page.getByLabel(en.options.topics).fill(String(count));
  await press(page, en.apply);
}

test("a topic is split, a document is moved, both are undone and redone, and the analysis opens again", async () => {
  const { page, result } = await openJob(JOB);
  await page.locator(".topic").first().click();
  await press(page, en.split);
  await press(page.getByRole("dialog"), en.splitVerb);
  await seeTopics(page, en, 5);
  await page.locator(".documents button").first().click();
  const moved = await page.locator("article .prose").textContent();
  await press(page, en.moveTo);
  await page.getByLabel(en.topicField, { exact: true }).selectOption({ label: en.newTopic });
  await page.getByLabel(en.label).fill("Alone");
  await press(page.getByRole("dialog"), en.move);
  await seeTopics(page, en, 6);
  const { documents } = await result();
  expect(JOB.documents.filter((_, at) => documents[at].topic_label === "Alone")).toEqual([moved]);

  for (const [step, count] of [
    [en.undo, 5],
    [en.undo, 4],
    [en.redo, 5],
  ]) {
    await press(page, step);
    await seeTopics(page, en, count);
  }
  const [labels, zip] = [await labelsOn(page), await saveAs(page, en, "analysis.zip", folder)];
  await page.getByRole("link", { name: en.home }).click();
  await choose(page, en.chooseFiles, zip);
  await seeTopics(page, en, 5);
  expect(await labelsOn(page)).toEqual(labels);
  await press(page, en.redo);
  await seeTopics(page, en, 6);
});

test("a tab that is out of date neither edits nor downloads topics that it does not show", async () => {
  const { id, page } = await openJob(JOB);
  await app.server.call(`/v1/jobs/${id}/edits`, { topics: 3 });
  await askForTopics(page, 1);
  await page.getByText(en.changedElsewhere).waitFor();
  await seeTopics(page, en, 3);
  await press(page.getByRole("alertdialog"), en.close);

  await app.server.call(`/v1/jobs/${id}/edits`, { topics: 2 });
  await openDownloads(page, en);
  await page.getByText(en.downloads["labelled.csv"][0]).click();
  await page.getByText(en.changedElsewhere).waitFor();
  await seeTopics(page, en, 2);
});

test("an edit whose answer is lost, and whose next request fails, is shown as made", async () => {
  const { id, page } = await openJob(JOB);
  await page.route("**/edits", async (route) => {
    await route.fetch();
    await route.abort();
  });
  await page.route(`**/v1/jobs/${id}`, (route) => route.abort(), { times: 1 });
  await askForTopics(page, 3);
  await seeTopics(page, en, 3);
  await page.locator("dialog.busy").waitFor({ state: "detached" });
  expect(await page.getByRole("alertdialog").count()).toBe(0);
});

test("Cancel takes back an edit that was too quick to stop", async () => {
  const { page, result } = await openJob(JOB);
  await page.route("**/edits", async (route) => {
    const response = await route.fetch();
    await press(page.getByRole("dialog"), en.cancel);
    await route.fulfill({ response });
  });
  await askForTopics(page, 2);
  await page.getByRole("button", { name: en.redo, disabled: false }).waitFor();
  await seeTopics(page, en, 4);
  expect((await result()).topics).toHaveLength(4);
});

test("a lower count keeps the user's names, or says which it joined", async () => {
  const { id, page } = await openJob(JOB);
  await app.server.call(`/v1/jobs/${id}/edits`, { rename: { 0: "First", 1: "Second" } });
  await page.reload();
  await askForTopics(page, 1);
  await page.getByRole("alertdialog").getByText("Second").waitFor();
  expect(await labelsOn(page)).toEqual(["First"]);
});
