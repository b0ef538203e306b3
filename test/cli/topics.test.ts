import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { dump } from "npyjs";
import { expect, test } from "vitest";
import { fitTopics, readDocuments } from "../../src/index.ts";
import { BIN, jsonLines, workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";

const { folder, wenmai, json, write } = workspace();
const records = themedTexts(40, "chinese").map((text, i) => ({
  id: `00${i}`,
  text,
  topic: "theirs",
  city: "上海",
}));
const input = write("news.jsonl", jsonLines(records));

test("JSON holds the library's result and the other columns", async () => {
  const expected = await fitTopics(records, { topics: 3, seed: 2 });
  const { topics, documents } = json(["topics", input, "--topics", "3", "--seed", "2"]);
  expect(topics).toEqual(expected.topics);
  expect(documents).toMatchObject(expected.documents);
  expect(documents[0]).toMatchObject({ city: "上海", input_topic: "theirs" });
});

test.each(["jsonl", "csv", "xlsx"])("--out writes %s with a row a document", async (extension) => {
  expect(wenmai(["topics", input, "--out", `out.${extension}`])).toMatchObject({ status: 0, stdout: "" });
  const rows = (await readDocuments(join(folder, `out.${extension}`))).map(({ fields }) => fields);
  expect(Object.keys(rows[0])).toEqual([
    "id",
    "text",
    "input_topic",
    "city",
    "topic",
    "topic_label",
    "confidence",
  ]);
  expect(rows).toMatchObject(records.map(({ id, text }) => ({ id, text })));
});

test("the table shows each topic", () => {
  const { stdout } = wenmai(["topics", input, "--format", "table"]);
  for (const { label } of json(["topics", input]).topics) expect(stdout).toContain(label);
  expect(stdout).toContain("4 topics in 40 documents.");
});

test("piped text is taken a line a document, with a note", () => {
  const { stdout, stderr } = wenmai(["topics", "-"], "rocket orbit\n\nrocket orbit\n");
  expect(JSON.parse(stdout).documents.map(({ topic }) => topic)).toEqual([0, -1, 0]);
  expect(stderr).toContain("each line");
});

test("reads stop words, a dictionary and vectors from files", () => {
  const vectors = write("v.npy", Buffer.from(dump(Float32Array.of(1, 0, 0, 1), [2, 2])));
  const lists = [
    "--stop-words",
    write("stop.txt", "rocket\n"),
    "--dictionary",
    write("terms.txt", "A/B test\n"),
  ];
  const { topics } = json(["topics", "-", "--vectors", vectors, ...lists], "rocket orbit\nA/B test\n");
  expect(topics.map(({ label }) => label)).toEqual(["orbit", "A/B test"]);
});

test.each([
  [["missing.csv"], "missing.csv"],
  [[write("empty.csv", "")], "no documents in empty.csv"],
  [[write("bad.jsonl", '{"text":"a"}\n{"text":\n')], /line 2 of bad.jsonl/i],
  [[input, "--text-field", "body"], 'no field "body"'],
  [[input, "--topics", "many"], "--topics cannot be many"],
  [[input, "--topics", "41"], "only 40"],
  [[input, "--detail", "high"], /broad.*fine/],
  [
    [input, "--vectors", write("nan.npy", Buffer.from(dump(Float32Array.of(1, Number.NaN), [2, 1])))],
    /Row 2 of nan.npy/,
  ],
  [[input, "--out", input], "one of the inputs"],
  [[input, "--out", "topics.docx"], "--format"],
  [[input, "--colour"], "unknown option"],
])("%j exits 2 with one message", (args, message) => {
  const { status, stdout, stderr } = wenmai(["topics", ...args]);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toMatch(message);
  expect(
    stderr
      .replace(/^In .*, took the text.*\n/, "")
      .trimEnd()
      .split("\n"),
  ).toHaveLength(1);
});

test("Ctrl-C in mid-run leaves the old output and nothing else", async () => {
  const big = write("big.txt", themedTexts(30_000).join("\n"));
  const out = write("kept.json", "old");
  const before = readdirSync(folder);
  const child = spawn(process.execPath, [BIN, "topics", big, "--preset", "bertopic", "--out", out], {
    cwd: folder,
  });
  await once(child.stderr, "data");
  setTimeout(() => child.kill("SIGINT"), 700);
  expect(await once(child, "exit")).toEqual([130, null]);
  expect(readFileSync(join(folder, out), "utf8")).toBe("old");
  expect(readdirSync(folder)).toEqual(before);
});

test("a corpus that would overflow the heap is refused with the remedy", () => {
  const input = write("huge.txt", `${"rocket orbit ".repeat(400)}\n`.repeat(20_000));
  const { status, stderr } = spawnSync(process.execPath, [
    "--max-old-space-size=100",
    BIN,
    "topics",
    join(folder, input),
  ]);
  expect({ status, stderr: String(stderr) }).toEqual({
    status: 2,
    stderr: expect.stringContaining("max-old-space-size"),
  });
});
