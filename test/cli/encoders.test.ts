import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadEncoder, readVectors, search, similarity } from "../../src/index.ts";
import { tinyModel } from "../support/checkpoints.ts";
import { jsonLines, workspace } from "../support/cli.ts";
import { themedTexts } from "../support/corpora.ts";
import { rowsOf } from "../support/numbers.ts";

const { folder, wenmai, json, write } = workspace();
const texts = [...themedTexts(40), ""];
const input = write("texts.jsonl", jsonLines(texts.map((text, id) => ({ id, text }))));
const bert = ["--encoder", tinyModel("bert")];

test("embed writes the library's vectors as npy or JSON Lines", async () => {
  const expected = rowsOf(await (await loadEncoder(tinyModel("bert"), { pooling: "cls" })).encode(texts));
  expect(wenmai(["embed", input, ...bert, "--pooling", "cls", "--no-cache", "--out", "v.npy"]).status).toBe(
    0,
  );
  expect(readdirSync(folder)).not.toContain(".cache");
  expect(rowsOf(await readVectors(join(folder, "v.npy")))).toEqual(expected);
  const lines = wenmai(["embed", input, ...bert, "--pooling", "cls"])
    .stdout.trim()
    .split("\n");
  expect(lines.map((line) => JSON.parse(line).vector.map(Math.fround))).toEqual(expected);
  expect(readdirSync(folder)).toContain(".cache");
});

test.each([
  ["lsa", []],
  ["whitening", ["--encoder", "lsa"]],
  ["whitening", bert],
  ["static", bert],
])("train %s %j saves a folder that every command takes", (kind, flags) => {
  expect(wenmai(["train", kind, input, ...flags, "--dimensions", "5", "--out", kind]).status).toBe(0);
  const saved = ["--encoder", `./${kind}`];
  expect(json(["embed", input, ...saved]).documents[0].vector).toHaveLength(5);
  expect(json(["search", input, ...saved, "--query", texts[7]]).matches[0].id).toBe(7);
  expect(json(["topics", input, ...saved, "--topics", "3"]).topics).toHaveLength(3);
  expect(
    json(["summarize", "-", ...saved], "Rocket launch. Garlic sauce.").documents[0].sentences,
  ).toHaveLength(2);
});

test("search lists the best matches, and scores every record", async () => {
  const { matches, documents } = json(["search", input, "--query", "garlic sauce", "--top", "3"]);
  expect(matches).toEqual(await search(texts, "garlic sauce", { top: 3 }));
  expect(matches.map(({ id }) => id % 4)).toEqual([1, 1, 1]);
  expect(documents[matches[0].id]).toMatchObject({ rank: 1, score: matches[0].score });
  expect(documents[0]).toMatchObject({ rank: null, score: 0 });
  expect(wenmai(["search", input, "--query", "zebra", "--format", "table"]).stdout).toBe(
    "Nothing matches.\n",
  );
});

test("similarity is a cosine", async () => {
  expect(await similarity("Rockets!", "the rocket")).toBe(1);
  expect(await similarity("rocket", "garlic")).toBe(0);
  expect(await similarity("rocket", "garlic", { encoder: tinyModel("bert") })).toBeLessThan(1);
});

test.each([
  [["embed", input], "--encoder is needed"],
  [["embed", input, "--encoder", "lsa"], "train lsa"],
  [["embed", input, "--encoder", "nobody/nothing"], "HF_HUB_OFFLINE"],
  [["embed", input, ...bert, "--out", "v.csv"], ".npy"],
  [["topics", input, "--pooling", "cls"], "--pooling needs a transformer"],
  [["search", input], "--query is needed"],
  [["train", "lsa", input], "--out is needed"],
  [["train", "lsa", input, "--out", input], "it is a file"],
  [["train", "static", "--encoder", tinyModel("model2vec"), "--out", "s"], "from a transformer"],
])("%j exits 2 with one message", (args, message) => {
  expect(wenmai(args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
