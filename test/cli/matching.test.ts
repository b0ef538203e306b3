import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines, workspace } from "../support/cli.ts";
import { firePairs, fireReports, QUAKES } from "../support/news.ts";

const { folder, wenmai, json, write } = workspace();
const [a, b] = QUAKES.english.map((text, at) => write(`quake${at}.txt`, text));
const reports = fireReports(6, 6);
const docs = write("docs.jsonl", jsonLines([...reports, { id: "empty", text: "" }]));
const labelled = firePairs(reports, 6).map((pair) => ({ a: pair.a.id, b: pair.b.id, label: pair.label }));
const pairs = write("pairs.jsonl", jsonLines(labelled));

test("match explains two files, and writes their report", () => {
  const [result] = json(["match", a, b, "--report", "pair.html"]).pairs;
  expect(result).toMatchObject({
    a,
    b,
    match: true,
    concepts: expect.arrayContaining([expect.objectContaining({ keywords: ["Aceh"] })]),
  });
  expect(existsSync(join(folder, "pair.html"))).toBe(true);
  expect(wenmai(["match", a, b, "--format", "table"]).stdout).toMatch(
    /^match, score (?:0\.9|1\.00).*numbers +6\.1, 22/s,
  );
});

test("match gives a row for each pair, with the row's own columns", () => {
  const { stdout } = wenmai(
    ["match", "--docs", docs, "--pairs", "-", "--format", "csv"],
    "a,b,score\nr0,r6,high\nr0,r1,low\n",
  );
  expect(stdout).toMatch(
    /a,b,input_score,score,match,concepts\r?\nr0,r6,high,[\d.]+,true,.+\r?\nr0,r1,low,[\d.]+,false/,
  );
});

test.each([[[]], [["--word-vectors", "lsa"]]])("train matcher %j saves a model that match uses", (flags) => {
  const trained = wenmai([
    "train",
    "matcher",
    "--docs",
    docs,
    "--pairs",
    pairs,
    "--epochs",
    "2",
    "--out",
    "mine",
    ...flags,
  ]);
  expect(trained).toMatchObject({ status: 0, stderr: expect.stringContaining("held-out pairs") });
  const found = json(["match", "--docs", docs, "--pairs", pairs, "--model", "mine"]).pairs;
  expect(found.map(({ a, b, match }) => ({ a, b, label: +match }))).toEqual(labelled);
});

test("events --feed adds to the events of earlier runs", () => {
  const run = (some) =>
    json(["events", write("day.jsonl", jsonLines(some)), "--feed", "news.feed", "--report", "feed.html"]);
  expect(run(reports.slice(0, 4)).documents.map(({ event }) => event)).toEqual([0, 1, 2, 3]);
  const { events, documents } = run(reports.slice(8, 12));
  expect(documents.map(({ event }) => event)).toEqual([2, 3, 4, 5]);
  expect(events.map(({ size }) => size)).toEqual([1, 1, 2, 2, 1, 1]);
});

test("events lists every document, and writes its report", () => {
  const { events, documents } = json(["events", docs, "--report", "events.html"]);
  expect(events.map(({ size }) => size)).toEqual([6, 6, 6, 6, 6, 6]);
  expect(documents.at(-1)).toEqual({ id: "empty", event: -1 });
  expect(existsSync(join(folder, "events.html"))).toBe(true);
});

test.each([
  [["match", a, write("blank.txt", " \n")], /"blank.txt".* is blank/],
  [["events", docs, "--feed", pairs], /not a saved feed/],
  [["match", docs], /Found 37 documents/],
  [
    ["match", "--docs", docs, "--pairs", write("unknown.csv", "a,b\nr0,r1\nr0,r99\n")],
    /Pair 2 of unknown.csv names "r99"/,
  ],
  [
    ["match", "--docs", docs, "--pairs", write("hollow.csv", "a,b\nr0,r1\nr0,empty\n")],
    /"empty" of pair 2 is blank/,
  ],
  [["match", "--docs", docs, "--pairs", pairs, "--out", pairs], /one of the inputs/],
  [["train", "matcher", "--docs", docs, "--out", "none"], /--pairs is needed/],
])("%j exits with a message and no output", (args, message) => {
  expect(wenmai(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(message) });
  expect(readFileSync(join(folder, pairs), "utf8")).toBe(jsonLines(labelled));
});
