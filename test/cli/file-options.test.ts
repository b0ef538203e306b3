import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { COMMANDS } from "../../src/cli/commands.ts";
import { folderOf, workbook } from "../io/support.ts";
import { BIN, workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";

const { folder, wenmai, write } = workspace();
const table = write("a.csv", "id,title,text,other\n1,glacier,volcano,harbour\n");
const dated = themedTexts(40).map((text, i) => `${text},${2020 + (i % 2)},${1990 + (i % 3)}\n`);
const book = await workbook({ One: [["text"], ["volcano"]], Two: [["text"], ["harbour"]] });
const keywords = (file) => ["keywords", file];

/** For each flag: a command, the flag's value, and what only the output with the flag has. */
const CASES = {
  "--text-field": [keywords(table), "other", '"text":"harbour"'],
  "--title-field": [keywords(table), "other", '"text":"harbour"'],
  "--id-field": [keywords(table), "other", '"id":"harbour"'],
  "--date-field": [
    ["topics", write("dated.csv", `text,date,made\n${dated.join("")}`), "--period", "year"],
    "made",
    '"label":"1991"',
  ],
  "--no-title": [keywords(table), undefined, '"keywords":[{"text":"volcano"'],
  "--no-header": [keywords(write("list.csv", "glacier\nvolcano\n")), undefined, '"text":"glacier"'],
  "--lines": [keywords(write("a.txt", "glacier\nvolcano\n")), undefined, '"id":2'],
  "--encoding": [
    keywords(write("ru.csv", iconv.encode("text,by\nvolcano,Иван\n", "koi8-r"))),
    "koi8-r",
    "Иван",
  ],
  "--sheet": [keywords(write("a.xlsx", book)), "Two", "harbour"],
  "--input-format": [keywords(table), "text", '"id":"a.csv"'],
  "--delimiter": [keywords(write("carets.csv", "id^text\nx^volcano\n")), "^", '"id":"x"'],
  "--format": [keywords(table), "csv", "id,title,text,other,keywords"],
};

test("every flag for reading and writing is tried here", async () => {
  const { options } = await COMMANDS.keywords.load();
  const flags = options.filter(({ helpGroupHeading }) => /Reading|Writing/.test(helpGroupHeading));
  expect(flags.map(({ long }) => long).sort()).toEqual([...Object.keys(CASES), "--out"].sort());
});

test.each(Object.entries(CASES))("%s changes the output", (flag, [command, value, sign]) => {
  expect(wenmai([...command, flag, ...(value ? [value] : [])]).stdout).toContain(sign);
  expect(wenmai(command).stdout).not.toContain(sign);
});

test("--out takes the output, but never the place of an input", () => {
  expect(wenmai([...keywords(table), "--out", "out.jsonl"])).toMatchObject({ status: 0, stdout: "" });
  expect(readFileSync(join(folder, "out.jsonl"), "utf8")).toContain("volcano");
  expect(wenmai([...keywords(table), "--out", `./${table}`])).toMatchObject({ status: 2 });
  expect(readFileSync(join(folder, table), "utf8")).toMatch(/^id,title/);
});

test("--out never takes the place of a file in the model that is used", () => {
  wenmai(["topics", "dated.csv", "--save", "model"]);
  expect(
    wenmai(["assign", "model", table, "--format", "json", "--out", "model/model.safetensors"]),
  ).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("one of the inputs"),
  });
});

test("the program says what to do where it has not been built", () => {
  const program = new URL("../../bin/wenmai.js", import.meta.url);
  const unbuilt = join(folderOf({ "bin/wenmai.mjs": readFileSync(program) }), "bin/wenmai.mjs");
  const run = (path) => spawnSync(process.execPath, [path, "--help"], { encoding: "utf8" });
  expect(run(fileURLToPath(program))).toMatchObject({ status: 0, stdout: expect.stringContaining("topics") });
  expect(run(unbuilt)).toMatchObject({ status: 1, stderr: expect.stringMatching(/^error: .*npm pack.*\n$/) });
});

test("--help lists each command under the name that loads it", async () => {
  const { stdout } = wenmai(["--help"]);
  for (const [name, { summary, load }] of Object.entries(COMMANDS)) {
    expect(stdout).toMatch(new RegExp(`${name} +${summary.slice(0, 20)}`));
    expect((await load()).name()).toBe(name);
  }
  expect(wenmai(["help", "keywords"]).stdout).toContain("--top");
});

test.runIf(process.platform === "linux").each(["table", "json", "jsonl", "csv"])(
  "no escape in a document reaches a terminal as %s",
  (format) => {
    const hostile = "\x1b]0;x\x07 \x9b31m volcano";
    const input = write("escapes.jsonl", JSON.stringify({ id: hostile, text: hostile, [hostile]: hostile }));
    const command = `"${process.execPath}" "${BIN}" keywords ${input} --format ${format} 2>/dev/null`;
    const { stdout } = spawnSync("script", ["-qec", command, "/dev/null"], { cwd: folder, encoding: "utf8" });
    expect(stdout).toContain("volcano");
    expect(stdout).not.toMatch(/(?![\r\n])\p{Cc}/u);
  },
);
