import { mkdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import { unzipSync } from "fflate";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { keywords, readDocuments, summarize } from "../../src/index.ts";
import { WORDS } from "../../src/report/matching/page/strings.ts";
import { ARTICLES } from "../../src/server/page/examples/articles.ts";
import { APP_STRINGS } from "../../src/server/page/strings.ts";
import { CHINESE_ARTICLE, ENGLISH_ARTICLE } from "../support/articles.ts";
import { workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";
import { appUnderTest, choose, labelsOn, PHONE, press, saveAs, seeTopics } from "./support.ts";

const MARKUP = `<img src=x onerror="document.title='ran'">`;
const { folder, write } = workspace();
const { app, open, start } = appUnderTest(join(folder, "data"));

describe.each([
  {
    language: "en",
    locale: "en-GB",
    themes: "english",
    columns: ["ticket", "what they said", "opened", "team"],
    encoding: "utf8",
    note: /TBD/,
    article: ENGLISH_ARTICLE,
    subjects: [/breakfast/, /wifi/, /pool/, /noise/],
  },
  {
    language: "zh",
    locale: "zh-CN",
    themes: "chinese",
    columns: ["工单", "客户原话", "受理日", "团队"],
    encoding: "gbk",
    note: /已按 GB\w+ 编码读取/,
    article: CHINESE_ARTICLE,
    subjects: [/早餐/, /网络/, /泳池/, /噪音/],
  },
])("in $language", ({ language, locale, themes, columns, encoding, note, article, subjects }) => {
  const text = APP_STRINGS[language];

  test("an analyst goes from a spreadsheet to the labelled sheet, the report and the model", async () => {
    const texts = themedTexts(200, themes);
    const csv = [
      columns,
      ...texts.map((each, at) => [
        `T${at}`,
        each,
        at === 9 ? "TBD" : `${2015 + (at % 7)}-03-01`,
        `team ${at % 3}`,
      ]),
    ];
    const file = join(folder, write(`${language}.csv`, iconv.encode(csv.join("\r\n"), encoding)));
    const page = await open(locale);
    await choose(page, text.chooseFiles, file);

    const column = (role) => page.getByRole("combobox", { name: text.roles[role], exact: true });
    expect(await column("textField").inputValue()).toBe(columns[1]);
    await page.getByText(note).waitFor();
    await column("dateField").selectOption(columns[2]);
    await column("by").selectOption(columns[3]);
    await press(page, text.start);
    await seeTopics(page, text, 4);
    expect(await page.getByRole("tab").allTextContents()).toEqual([
      text.map,
      text.tree,
      text.trends,
      text.groups,
    ]);

    const setCount = async (count) => {
      await page.getByLabel(text.options.topics).fill(String(count));
      await press(page, text.apply);
      await seeTopics(page, text, count);
    };
    await setCount(6);
    await setCount(5);
    await page.locator(".topic").last().click();
    await press(page, text.mergeWith);
    await page.getByRole("checkbox").first().check();
    await press(page.getByRole("dialog"), text.merge);
    await seeTopics(page, text, 4);
    await press(page, text.rename);
    await page.getByLabel(text.label).fill(MARKUP);
    await page.keyboard.press("Enter");
    await page.getByRole("heading", { name: MARKUP }).waitFor();
    await setCount(5);
    await press(page, text.undo);
    await seeTopics(page, text, 4);
    await page.reload();
    await seeTopics(page, text, 4);
    const labels = await labelsOn(page);
    expect(labels).toContain(MARKUP);

    const save = (name) => saveAs(page, text, name, folder);
    const sheet = await save("labelled.xlsx");
    expect(basename(sheet)).toBe(`${language}-labelled.xlsx`);
    const rows = await readDocuments(sheet, { textField: columns[1] });
    expect(rows.map((row) => [row.fields[columns[0]], row.text])).toEqual(
      csv.slice(1).map((row) => row.slice(0, 2)),
    );
    expect(rows.map(({ fields }) => fields.topic_label)).toEqual(
      rows.map(({ fields }) => labels[fields.topic]),
    );
    const manifest = unzipSync(readFileSync(await save("model.zip")))["model/wenmai.json"];
    expect(JSON.parse(Buffer.from(manifest)).model.topics.map(({ label }) => label)).toEqual(labels);
    const report = await app.browser.newPage();
    await report.goto(pathToFileURL(await save("report.html")).href);
    await seeTopics(report, text, 4);
    expect(await labelsOn(report)).toEqual(labels);
    await report.close();

    await page.getByRole("link", { name: text.home }).click();
    const row = page.getByRole("listitem").filter({ hasText: `${language}.csv` });
    await press(row, text.remove);
    await press(page.getByRole("dialog"), text.remove);
    await row.waitFor({ state: "detached" });
    expect((await app.server.call("/v1/jobs")).body.jobs.map(({ name }) => name)).not.toContain(
      `${language}.csv`,
    );
  }, 120_000);

  test("one click gives the example's topics, which fit a phone", async () => {
    const page = await open(locale, { viewport: PHONE });
    await press(page, text.tryExample);
    await seeTopics(page, text, 10);
    const { topics } = (await app.server.call(`/v1/jobs/${page.url().split("/").at(-1)}/result`)).body;
    expect(await labelsOn(page)).toEqual(topics.map(({ label }) => label));
    expect(
      topics.map(({ words }) =>
        words
          .slice(0, 3)
          .map((word) => word.text)
          .join(),
      ),
    ).toEqual(expect.arrayContaining(subjects.map((word) => expect.stringMatching(word))));
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  test("two pasted articles get a verdict with its evidence, which goes when either changes", async () => {
    const page = await open(locale);
    await page.getByRole("link", { name: text.sections.compare }).click();
    await press(page, text.example);
    expect(await page.locator(".verdict h2").textContent()).toBe(WORDS[language].match);
    expect(await page.locator(".matching .prose").allTextContents()).toEqual(ARTICLES[language]);
    await page.getByLabel(text.articles[1]).fill(article);
    expect(await page.locator(".verdict").count()).toBe(0);
    await press(page, text.compare);
    expect(await page.locator(".verdict h2").textContent()).toBe(WORDS[language].noMatch);
  });

  test("a pasted text shows its keywords and key sentences in place", async () => {
    const given = `${article} ${MARKUP}`;
    const page = await open(locale);
    await page.getByRole("link", { name: text.sections.text }).click();
    await page.getByLabel(text.yourText).fill(given);
    expect(await page.locator(".prose").textContent()).toBe(given);
    const shown = (selector) => page.locator(selector).allTextContents();
    const found = keywords(given, { top: 8 });
    expect(await shown(".keywords li")).toEqual(found.map((keyword) => keyword.text));
    expect(await shown(".prose mark")).toEqual(
      expect.arrayContaining(found[0].spans.map((span) => span.text)),
    );
    expect(await shown(".prose .sentence")).toEqual(
      (await summarize(given)).map((sentence) => sentence.text),
    );
  });
});

const { en, zh } = APP_STRINGS;

test("a dropped folder becomes a job, and a switch of language keeps the user's place", async () => {
  mkdirSync(join(folder, "notes", "old"), { recursive: true });
  for (const [at, text] of themedTexts(120).entries()) write(`notes/${at < 5 ? "old/" : ""}${at}.txt`, text);
  const page = await open();
  await page.getByText(en.drop).waitFor();
  const browserItself = await page.context().newCDPSession(page);
  const data = { items: [], files: [join(folder, "notes")], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await browserItself.send("Input.dispatchDragEvent", { type, x: 600, y: 300, data });
  await page.getByText("120 documents").waitFor();
  await page.getByLabel(en.options.topics).fill("3");
  await press(page, "中文");
  await press(page, zh.start);
  await seeTopics(page, zh, 3);

  await page.locator(".topic").nth(1).click();
  await press(page, "English");
  await seeTopics(page, en, 3);
  expect(await page.locator(".panel h2").textContent()).toBe((await labelsOn(page))[1]);
});

test("a job shows its progress, and can be cancelled and started again", async () => {
  const { id } = (await app.server.call("/v1/jobs", { documents: themedTexts(50_000), method: "lda" })).body;
  const page = await open();
  await page.goto(`${app.server.url}/#/jobs/${id}`);
  await page.locator("[aria-current=step]").waitFor();
  await press(page, en.cancel);
  await page.getByText(en.endings.cancelled).waitFor();
  await press(page, en.retry);
  await page.getByRole("progressbar").waitFor();
  expect((await app.server.call(`/v1/jobs/${id}/cancel`, "")).body.status).toBe("cancelled");
});

test("a file that cannot be read says why", async () => {
  const page = await open();
  await choose(page, en.chooseFiles, join(folder, write("broken.xlsx", "?")));
  expect(await page.getByRole("alert").textContent()).toMatch(/broken\.xlsx/);
  expect(await page.getByRole("button", { name: en.start }).isDisabled()).toBe(true);
});

test("a page whose token is refused asks again, and keeps what was typed", async () => {
  const token = "correct-horse-battery";
  const guarded = await start(join(folder, "guarded"), [], { WENMAI_TOKEN: token });
  const page = await open("en-US", { address: `${guarded.url}/?token=outdated#/text` });
  await page.getByLabel(en.yourText).fill(ENGLISH_ARTICLE);
  await page.getByLabel(en.token).fill("错误");
  await press(page, en.signIn);
  await page.getByText(en.wrongToken).waitFor();
  await page.getByLabel(en.token).fill(token);
  await press(page, en.signIn);
  expect(await page.locator(".prose").textContent()).toBe(ENGLISH_ARTICLE);
  expect(page.url()).toBe(`${guarded.url}/#/text`);
});

test("a job that fails leads back to its settings, which outlast a reload", async () => {
  const page = await open();
  const rows = themedTexts(5).map((text, at) => `${text},team ${at % 2}`);
  await choose(page, en.chooseFiles, join(folder, write("five.csv", ["text,team", ...rows].join("\n"))));
  await page.getByLabel(en.roles.by).selectOption("team");
  await page.getByLabel(en.options.topics).fill("10");
  await press(page, en.start);
  await page.getByText(en.endings.failed).waitFor();
  await page.reload();
  await press(page, en.changeSettings);
  await page.getByLabel(en.roles.by).waitFor();
  await page.reload();
  expect(await page.getByLabel(en.roles.by).inputValue()).toBe("team");
  expect(await page.getByLabel(en.options.topics).inputValue()).toBe("10");
  await page.getByLabel(en.options.topics).fill("2");
  await press(page, en.start);
  await seeTopics(page, en, 2);
  await page.getByRole("heading", { name: "five.csv" }).waitFor();
});

test("the progress screen outlasts a server that is silent for a while", async () => {
  const { id } = (await app.server.call("/v1/jobs", { documents: themedTexts(80), topics: 4 })).body;
  const page = await open();
  await page.route(`**/v1/jobs/${id}`, (route) => route.abort());
  await page.goto(`${app.server.url}/#/jobs/${id}`);
  await page.getByText(en.unreachable).waitFor();
  await page.unrouteAll();
  await seeTopics(page, en, 4);
});

test("pasted articles outlast the example and a reload, and a verdict stands only under its own texts", async () => {
  const page = await open();
  await page.getByRole("link", { name: en.sections.compare }).click();
  const first = page.getByLabel(en.articles[0]);
  await first.fill(ENGLISH_ARTICLE);
  await page.reload();
  await press(page, en.example);
  await page.locator(".verdict").waitFor();
  await press(page, en.ownTextBack);
  expect([await first.inputValue(), await page.locator(".verdict").count()]).toEqual([ENGLISH_ARTICLE, 0]);
});

test("a table that cannot be read says why in Chinese, and is read once the user mends a setting", async () => {
  const page = await open("zh-CN");
  const buffer = Buffer.from(
    ["内容,门店", ...themedTexts(40, "chinese").map((text) => `${text},一店`)].join("\n"),
  );
  await choose(page, zh.chooseFiles, { name: "评论.json", mimeType: "text/plain", buffer });
  expect((await page.getByRole("alert").textContent()).replace(/json/gi, "")).not.toMatch(/[a-z]{3}/i);
  await page.getByText(zh.moreOptions, { exact: true }).click();
  await page.getByLabel(zh.options.inputFormat).selectOption({ label: "CSV" });
  await page.getByText(zh.documentCount(40)).waitFor();
  await press(page, zh.start);
  await page.locator(".topic .name").first().waitFor();
});
