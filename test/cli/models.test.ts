import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines, workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";

const { folder, wenmai, json, write } = workspace();
const records = themedTexts(120).map((text, i) => ({
  text,
  Desk: `desk ${i % 4}`,
  date: `${2001 + Math.floor(i / 20)}-03-15`,
}));
const all = write("all.jsonl", jsonLines(records));
const dated = (name, date) =>
  write(name, jsonLines(records.map((record, i) => ({ ...record, date: date(i) }))));

test("a saved model assigns, and grows with --update", () => {
  const three = write("three.jsonl", jsonLines(records.filter((_, i) => i % 4 < 3)));
  const fitted = json(["topics", three, "--save", "model"]);
  expect(json(["assign", "model", three])).toMatchObject({
    topics: fitted.topics.map(({ id, size, label, words }) => ({ id, size, label, words })),
    documents: fitted.documents,
  });
  const { stdout, stderr } = wenmai(["assign", "model", all, "--update"]);
  expect([JSON.parse(stdout).newTopics, stderr]).toEqual([[3], expect.stringContaining("New topic 3")]);
  expect(json(["assign", "model", "-"], "a bank loan").documents[0].topic).toBe(3);
});

test("JSON has the tree, trends, groups and evaluation, and the table shows them", () => {
  const flags = ["--by", "desk", "--label-field", "Desk", "--period", "year"];
  const { tree, trends, groups, evaluation } = json(["topics", all, ...flags]);
  expect([tree.size, trends.periods.length, groups.groups.length]).toEqual([120, 6, 4]);
  expect(evaluation.agreement).toBeCloseTo(1);
  expect(wenmai(["topics", all, ...flags, "--format", "table"]).stdout).toMatch(
    /\(steady\).*desk 0 +100%.*agreement 1.000/s,
  );
});

test("a date column that holds no dates is a note, unless trends are asked for", () => {
  const input = dated("vague.jsonl", () => "some time ago");
  expect(wenmai(["topics", input])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("no trends"),
  });
  expect(wenmai(["topics", input, "--period", "year"]).status).toBe(2);
});

test("--report writes a page, and --seed-words reads a line a topic", () => {
  const { topics } = json([
    "topics",
    all,
    "--report",
    "page.html",
    "--topics",
    "2",
    "--seed-words",
    write("seeds.txt", "garlic，oven\nloan\n"),
  ]);
  expect(readFileSync(join(folder, "page.html"), "utf8")).toMatch(/^<!doctype html>/i);
  expect(topics).toHaveLength(2);
});

test.each([
  [["topics", dated("ambiguous.jsonl", (i) => `0${1 + (i % 5)}/0${1 + (i % 7)}/2024`)], "--date-order"],
  [["topics", all, "--by", "region"], "--by names no column"],
  [["topics", all, "--report", all], "one of the inputs"],
  [["topics", all, "--save", "m", "--out", "m"], "which saving replaces"],
  [["assign", "missing", all], "missing"],
])("%j exits 2 with one message", (args, message) => {
  expect(wenmai(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
