// Installs wenmai into an empty folder and uses it there as a stranger would.
// Usage: npm run test:package [-- WHAT [NPM_FLAG...]], where WHAT is a tarball or a git URL; by default, `npm pack`.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { pdf, typeset } from "../io/pdf-file.ts";
import { CHINESE_ARTICLE, ENGLISH_ARTICLE } from "../support/articles.ts";
import { tinyModel } from "../support/checkpoints.ts";
import { themedTexts } from "../support/corpora.ts";

const root = join(import.meta.dirname, "..", "..");
const folder = mkdtempSync(join(tmpdir(), "wenmai-package-"));
const bin = join(folder, "node_modules", ".bin", "wenmai");
const env = {
  ...process.env,
  WENMAI_CACHE: join(folder, "cache"),
  HF_HUB_OFFLINE: "1",
};
const run = (command, args, cwd = folder) =>
  execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
const wenmai = (...args) => run(bin, args);
const write = (name, content) => writeFileSync(join(folder, name), content);

function pack() {
  return join(folder, run("npm", ["pack", "--silent", "--pack-destination", folder], root).trim());
}

before(() => {
  const [source = pack(), ...flags] = process.argv.slice(2);
  write("package.json", '{ "type": "module" }');
  run("npm", ["install", source, "--prefer-offline", "--no-audit", ...flags]);
  write(
    "news.csv",
    `标题,正文\n${themedTexts(80, "chinese")
      .map((text, i) => `新闻${i},${text}\n`)
      .join("")}`,
  );
  write("en.txt", ENGLISH_ARTICLE);
  write("zh.md", CHINESE_ARTICLE);
});

after(() => rmSync(folder, { recursive: true }));

test("the command line finds keywords and key sentences", () => {
  assert.match(wenmai("--help"), /topics/);
  assert.match(wenmai("keywords", "en.txt", "zh.md"), /natural language processing.*卷积神经网络/is);
  assert.match(wenmai("match", "en.txt", "en.txt", "--format", "json"), /"match":true/);
  assert.match(wenmai("summarize", "en.txt"), /"sentences":\[\{"text"/);
});

test("it writes a workbook, a report and a model, and reads them again", () => {
  wenmai(
    "topics",
    "news.csv",
    "--topics",
    "4",
    "--out",
    "out.xlsx",
    "--report",
    "out.html",
    "--save",
    "model",
  );
  assert.ok(
    readFileSync(join(folder, "out.html"), "utf8").includes("getContext"),
    "the report has its script",
  );
  assert.equal(JSON.parse(wenmai("assign", "model", "out.xlsx")).topics.length, 4);
});

test("the optional PDF reader is there", () => {
  write("a.pdf", pdf([typeset("春雨贵如油，春雨来了。")]));
  assert.match(wenmai("keywords", "a.pdf"), /春雨/);
});

test("ONNX Runtime runs a transformer", () => {
  const { vector } = JSON.parse(wenmai("embed", "en.txt", "--encoder", tinyModel("bert")));
  assert.ok(vector.some((value) => value !== 0));
});

test("the server gives its page and answers", async () => {
  const server = spawn(bin, ["serve", "--port", "0", "--data", "jobs"], { cwd: folder, env });
  const ended = once(server, "exit");
  try {
    const [line] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
    const url = new URL(/http:\S+/.exec(line)[0]).origin;
    for (const path of ["/", "/main.js", "/main.css"]) assert.equal((await fetch(url + path)).status, 200);
    const answer = await fetch(`${url}/v1/keywords`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ documents: [CHINESE_ARTICLE] }),
    });
    assert.match(await answer.text(), /卷积神经网络/);
  } finally {
    server.kill();
    await ended;
  }
});

test("a TypeScript program compiles against the types, and runs", () => {
  write(
    "use.ts",
    `import { fitTopics, type Keyword, keywords, readDocuments } from "wenmai";
    const found: Keyword[] = keywords("Spring rain fell on the spring rain.", { top: 1 });
    const { topics } = await fitTopics(await readDocuments("news.csv"), { topics: 4 });
    console.log(found.length, topics.length);
    // @ts-expect-error: were the types \`any\`, this would pass.
    () => keywords("a", { top: "1" });`,
  );
  const types = ["--typeRoots", join(root, "node_modules", "@types"), "--types", "node"];
  const settings = ["--strict", "--module", "nodenext", "--target", "es2022", ...types];
  run(join(root, "node_modules", ".bin", "tsc"), [...settings, "use.ts"]);
  assert.equal(run(process.execPath, ["use.js"]), "1 4\n");
});
