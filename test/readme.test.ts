import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ENGLISH_ARTICLE } from "./support/articles.ts";
import { workspace } from "./support/cli.ts";
import { themedTexts } from "./support/corpora.ts";

const root = join(import.meta.dirname, "..");
const { folder, wenmai, write } = workspace();
const node = (script) => execFileSync(process.execPath, [script], { cwd: folder, encoding: "utf8" });

write(
  "news.csv",
  `标题,正文\n${themedTexts(40, "chinese")
    .map((text, i) => `新闻${i},${text}\n`)
    .join("")}`,
);
write("article.txt", ENGLISH_ARTICLE);
mkdirSync(join(folder, "node_modules"));
symlinkSync(root, join(folder, "node_modules", "wenmai"), "junction");

describe.each(["README.md", "README.zh-CN.md"])("%s", (name) => {
  const page = readFileSync(join(root, name), "utf8");
  const blocks = (language) =>
    [...page.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map((match) => match[1]);

  test.each(blocks("sh").join("").trim().split("\n"))("%s", (line) => {
    const [, ...args] = line.replace(/#.*/, "").trim().split(/\s+/);
    expect(wenmai(args)).toMatchObject({ status: 0, stderr: "" });
  });

  test.each(blocks("js"))("example %# prints what its comments say", (code) => {
    const promised = [...code.matchAll(/; \/\/ (.*)/g)].map((match) => match[1]);
    expect(node(write("example.mjs", code)).trim().split("\n").slice(-promised.length)).toEqual(promised);
  });
});

test("the demo finds the subjects of the State of the Union addresses", () => {
  const output = node(join(root, "examples", "state-of-the-union.js"));
  for (const subject of [/treaty/, /Navy|Army/, /Indian/, /Treasury|revenue|receipts|expenditures/])
    expect(output).toMatch(subject);
});
