import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ENGLISH_ARTICLE } from "./support/articles.ts";
import { tinyModel } from "./support/checkpoints.ts";
import { jsonLines, workspace } from "./support/cli.ts";
import { themedTexts } from "./support/corpora.ts";

const root = join(import.meta.dirname, "..");
const { folder, wenmai, write } = workspace();
const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, encoding: "utf8" });
const example = (name, ...args) => node(join(root, "examples", `${name}.js`), ...args);

write(
  "news.csv",
  `标题,正文\n${themedTexts(40, "chinese")
    .map((text) => `${text.slice(-6)},${text}\n`)
    .join("")}`,
);
write("codes.csv", "name,words\n航天,火箭\n体育,\n");
write("article.txt", ENGLISH_ARTICLE);
write("other.txt", ENGLISH_ARTICLE.slice(0, 400));
mkdirSync(join(folder, "node_modules"));
symlinkSync(root, join(folder, "node_modules", "wenmai"), "junction");

describe.each(["README.md", "README.zh-CN.md"])("%s", (name) => {
  const page = readFileSync(join(root, name), "utf8");
  const blocks = (language) =>
    [...page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map((match) => match[1]);

  test.each(blocks("sh").join("").trim().split("\n"))("%s", (line) => {
    const [, ...args] = line.replace(/#.*/, "").trim().split(/\s+/);
    expect(wenmai(args)).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^(?:In \S+, took the text from .*\n)?$/),
    });
  });

  test.each(blocks("js"))("example %# prints what its comments say", (code) => {
    const promised = [...code.matchAll(/; \/\/ (.*)/g)].map((match) => match[1]);
    expect(node(write("example.mjs", code)).trim().split("\n").slice(-promised.length)).toEqual(promised);
  });
});

describe("examples", () => {
  test("the demo finds the subjects of the State of the Union addresses", () => {
    const output = example("state-of-the-union");
    for (const subject of [/treaty/, /Navy|Army/, /Indian/, /Treasury|revenue|receipts|expenditures/])
      expect(output).toMatch(subject);
  });

  test("keywords-and-summary", () => {
    expect(example("keywords-and-summary")).toMatch(/^\[固态电池]用.*\n[^[]*固态电池[^[]*。\n$/);
  });

  test("label-new-documents", () => {
    expect(example("label-new-documents", "news.csv", "news.csv").match(/^\d+ \p{sc=Han}/gmu)).toHaveLength(
      40,
    );
  });

  test("same-event", () => {
    expect(example("same-event")).toMatch(/^same .*Valdoria.*\ndifferent /);
  });

  test("adapt-an-encoder", () => {
    const texts = themedTexts(40);
    const file = write("texts.jsonl", jsonLines(texts.map((text) => ({ text }))));
    expect(example("adapt-an-encoder", file, texts[4], tinyModel("bert"))).toMatch(/^5 1.000\n/);
  });
});
