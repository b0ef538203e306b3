import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { jsonLines, workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";

const { folder, wenmai, json, write } = workspace();
const input = write("in.jsonl", jsonLines(themedTexts(120).map((text, i) => ({ id: `r${i}`, text }))));
const fitted = json(["topics", input, "--topics", "4", "--save", "work", "--keep-documents"]);

test("edits are saved in the folder, and can be undone", () => {
  expect(json(["edit", "work", "--rename", "t0=Mine"]).topics[0].label).toBe("Mine");
  expect(json(["edit", "work", "--merge", "1,2"]).topics.map(({ size }) => size)).toEqual([60, 30, 30]);
  const { topics, documents } = json(["edit", "work", "--move", "r1", "--to", "Mine"]);
  expect(topics[documents[1].topic].label).toBe("Mine");
  for (const _ of [1, 2]) wenmai(["edit", "work", "--undo"]);
  expect(json(["edit", "work", "--undo"])).toMatchObject({
    topics: fitted.topics,
    documents: fitted.documents,
  });
});

test("a model without its documents takes the edits that need none", () => {
  wenmai(["edit", "work", "--save-model", "model"]);
  expect(existsSync(join(folder, "model", "documents.jsonl"))).toBe(false);
  expect(json(["edit", "model", "--topics", "2"]).topics).toHaveLength(2);
  expect(wenmai(["edit", "model", "--split", "0"]).stderr).toContain("--keep-documents");
});

test.each([
  [["edit", "work", "--merge", "0,9"], "no topic 9"],
  [["edit", "work", "--split", "0", "--undo"], "Choose one"],
  [["edit", "work", "--move", "r999", "--to", "0"], 'no document "r999"'],
  [["assign", "work", input, "--update"], "--save-model"],
])("%j is refused, and loses nothing", (args, message) => {
  expect(wenmai(args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(json(["edit", "work"]).documents).toEqual(fitted.documents);
});

test("a codebook codes the rows, and the corrected table teaches", () => {
  const codebook = write("codes.csv", 'Name,Words\nSpace,"rocket, orbit"\nFood,oven\n');
  wenmai([
    "topics",
    input,
    "--codebook",
    codebook,
    "--save",
    "coded",
    "--keep-documents",
    "--out",
    "coded.csv",
  ]);
  const labelled = readFileSync(join(folder, "coded.csv"), "utf8");
  const { stdout, stderr } = wenmai([
    "edit",
    "coded",
    write("fixed.csv", labelled.replace(",Space,", ",Food,")),
  ]);
  const { topics, documents } = JSON.parse(stdout);
  expect([0, 1, 4].map((row) => topics[documents[row].topic].label)).toEqual(["Food", "Food", "Space"]);
  expect(stderr).toContain("You moved 1 of the texts");
});

test("the rows of an edited analysis keep their columns' order and headings", () => {
  const rows = themedTexts(40).map((text, i) => `${i},"${text}",1,2,3,4`);
  const table = write("years.csv", ["id,text,2024,2023,x,x", ...rows].join("\n"));
  wenmai(["topics", table, "--save", "years", "--keep-documents"]);
  wenmai(["edit", "years", "--rename", "0=Mine"]);
  expect(wenmai(["edit", "years", "--format", "csv"]).stdout).toContain("id,text,2024,2023,x,x,topic,");
});

test("the output never replaces the codebook", () => {
  const codebook = write("list.csv", "Space\nFood\n");
  expect(wenmai(["topics", input, "--codebook", codebook, "--out", codebook]).status).toBe(2);
  expect(readFileSync(join(folder, codebook), "utf8")).toBe("Space\nFood\n");
});
