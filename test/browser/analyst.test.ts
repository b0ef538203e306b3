import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { APP_STRINGS } from "../../src/server/page/strings.ts";
import { workspace } from "../support/cli.ts";
import { THEMES, themedTexts } from "../support/corpora.ts";
import { appUnderTest, choose, labelsOn, openDownloads, PHONE, press, saveAs } from "./support.ts";

const { en } = APP_STRINGS;
const { folder, write } = workspace();
const { app, open, openJob } = appUnderTest(join(folder, "data"));

const widthOf = (page) => page.evaluate(() => document.documentElement.scrollWidth);

/** Answers that each make three short points, on two of the themes. */
function answersOf(themes, joiner, stop) {
  const point = (theme, at) =>
    [at, at + 1, at + 5].map((place) => THEMES[themes][theme % 4][place % 12]).join(joiner);
  return Array.from({ length: 120 }, (_, at) =>
    [at, at, at + 1].map((theme, part) => point(theme, (at >> 2) + 3 * part) + stop).join(""),
  );
}

describe.each([
  {
    language: "en",
    locale: "en-GB",
    viewport: undefined,
    texts: answersOf("english", " and ", ". "),
    codes: ["Space", "Food", "Sport", "Money"],
    words: THEMES.english,
  },
  {
    language: "zh",
    locale: "zh-CN",
    viewport: PHONE,
    texts: answersOf("chinese", "和", "。"),
    codes: ["航天", "美食", "体育", "金融"],
    words: THEMES.chinese,
  },
])("in $language", ({ language, locale, viewport, texts, codes, words }) => {
  const text = APP_STRINGS[language];

  test("an analyst codes the passages of some rows by their own codebook, and reviews them", async () => {
    const rows = texts.map((each, at) => `${each},${1 + (at % 4)},${at % 5}号`);
    const page = await open(locale, { viewport });
    await choose(
      page,
      text.chooseFiles,
      join(folder, write("答卷.csv", ["内容,评分,门店", ...rows].join("\n"))),
    );
    await press(page, text.usePassages);
    await page.getByLabel(text.roles.measure).selectOption("评分");

    await page.getByText(text.options.codebook).click();
    const listed = codes.slice(1).map((name, at) => `${name},${words[at + 1].slice(0, 6).join(";")}`);
    await choose(
      page,
      text.readCodes,
      join(folder, write("codes.csv", ["name,words", ...listed].join("\n"))),
    );
    const names = page.getByLabel(text.codeParts.name, { exact: true });
    await names.nth(3).fill(codes[1]);
    await page.getByLabel(text.codeParts.words).nth(3).fill(words[0].slice(0, 6).join(", "));
    await page.getByLabel(text.options.newTopics).selectOption({ label: text.leftovers[1] });
    await page.getByText(text.options.where).click();
    await page.getByLabel(text.conditionParts.column, { exact: true }).selectOption("门店");
    await page.getByLabel(text.conditionParts.sign).first().selectOption("!=");
    await page.getByLabel(text.conditionParts.value, { exact: true }).first().fill("0号");
    expect(await widthOf(page)).toBe(page.viewportSize().width);

    // The repeated code is refused, and nothing that was typed is lost.
    await press(page, text.start);
    await page.getByRole("alertdialog").getByText(codes[1]).waitFor();
    await page.reload();
    await names.nth(3).fill(codes[0]);
    await press(page, text.start);
    await page.locator(".header").getByText(text.documentCount(96)).waitFor();
    expect((await labelsOn(page)).filter((label) => label !== text.noTopic).sort()).toEqual(codes.toSorted());
    await page.getByRole("tab", { name: text.measures }).waitFor();

    await press(page, text.review);
    const passage = await page.locator(".review mark").textContent();
    const other = page.locator(".choice:not([aria-current])").first();
    const label = await other.locator("b").textContent();
    await other.click();
    await page.getByText(text.checked(1)).waitFor();
    expect(await widthOf(page)).toBe(page.viewportSize().width);
    if (language === "zh") expect(await page.locator(".page").innerText()).not.toMatch(/[a-z]{3}/i);

    const { body } = await app.server.call(`/v1/jobs/${page.url().split("/").at(-2)}/result`);
    const mentioned = body.documents.flatMap(({ mentions = [] }, at) =>
      mentions.map(({ start, end, topic }) => [texts[at].slice(start, end), body.topics[topic].label]),
    );
    expect(mentioned).toContainEqual([passage, label]);
  }, 120_000);
});

const CODES = ["Space", "Food", "Sport", "Money"];
const CODED = {
  documents: themedTexts(120).map((text, at) => ({ id: `d${at}`, text, code: at < 40 ? CODES[at % 4] : "" })),
  codeField: "code",
};

test("the review goes by keyboard without waiting for the server, and a reload loses no answer", async () => {
  const { page, result } = await openJob(CODED);
  await press(page, en.review);
  await page.getByRole("row", { name: "Sport 10 100% 100%" }).waitFor();
  await page.route("**/edits", (route) => route.abort());
  const expected = {};
  const shownId = async () => (await page.locator("article .facts").textContent()).slice(1);
  async function answer(key) {
    const label = await page.locator(`.choice:has([data-key="${key}"]) b`).textContent();
    expected[await shownId()] = label === en.noTopic ? "" : label;
    await page.keyboard.press(key);
  }
  await answer("Enter");
  await answer("2");
  await page.keyboard.press("ArrowLeft");
  await answer("3");
  await page.keyboard.press("ArrowRight");
  await answer("0");
  expected[await shownId()] = "Other 1";
  await page.keyboard.type("/Other 1\n");
  await page.getByText(en.unreachable).waitFor();

  await page.unrouteAll();
  await page.reload();
  await page.getByText(en.checked(44)).waitFor();
  const { documents } = await result();
  expect(Object.fromEntries(documents.map(({ id, topic_label }) => [id, topic_label]))).toMatchObject(
    expected,
  );
  await page.getByRole("link", { name: en.toReport }).click();
  await page.locator(".topic", { hasText: "Other 1" }).waitFor();
});

test("a corrected spreadsheet is given back", async () => {
  const { page, result } = await openJob(CODED);
  const csv = readFileSync(await saveAs(page, en, "labelled.csv", folder), "utf8");
  await openDownloads(page, en);
  await choose(
    page,
    en.giveBack[0],
    join(folder, write("edited.csv", csv.replace(/^(d100,.*),Space,/m, "$1,Food,"))),
  );
  await page.getByRole("alertdialog").getByText(en.updated).waitFor();
  expect((await result()).documents[100].topic_label).toBe("Food");
});
