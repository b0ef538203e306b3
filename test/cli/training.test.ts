import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { range } from "../../src/core/arrays.ts";
import { tinyModel } from "../support/checkpoints.ts";
import { BIN, jsonLines, workspace } from "../support/cli.ts";

const { folder, wenmai, write, json } = workspace();
const letters = (n, first) =>
  [...n.toString(8).padStart(2, "0")].map((digit) => String.fromCharCode(first + +digit)).join(" ");
const PAIRS = range(60).map((n) => ({ a: letters(n, 97), b: letters(n, 109), score: n % 3 ? 1 : 0 }));
const rows = (separator, cellsOf) => PAIRS.map((pair) => `${cellsOf(pair).join(separator)}\n`).join("");
const pairs = write("pairs.jsonl", jsonLines(PAIRS));
const rated = write(
  "rated.csv",
  `a,b,rating\n${rows(",", (pair) => [pair.a, pair.b, PAIRS.indexOf(pair) % 3])}`,
);
const lines = write(
  "lines.txt",
  rows("", ({ a }) => [a]),
);

const argumentsOf = (method, input, out, flags = []) => [
  "train",
  method,
  input,
  "--encoder",
  tinyModel("bert"),
  "--out",
  out,
  "--steps",
  "3",
  "--threads",
  "1",
  ...flags,
];
const train = (...given) => wenmai(argumentsOf(...given));
const weightsIn = (out) => readFileSync(join(folder, out, "model.safetensors")).toString("base64");

test.each([
  ["simcse", lines],
  ["esimcse", lines],
  ["flow", pairs],
  ["simbert", pairs],
])("train %s saves an encoder that search can use", (method, input) => {
  const { status, stderr } = train(method, input, method, ["--dev", pairs]);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/Step 3: dev score.*--encoder \.\//s)]);
  const { documents } = json(["search", lines, "--query", PAIRS[7].a, "--encoder", `./${method}`]);
  expect(documents.toSorted((a, b) => b.score - a.score)[0].id).toBe(8);
});

test.each(["lsa", "whitening", "flow"])("train %s takes the columns that --pair-fields names", (method) => {
  const input = write(
    "sides.csv",
    `left,right\n${rows(",", ({ a, b }) => [a, b].map((side) => `x${side.replace(" ", " y")}`))}`,
  );
  const flags = method === "lsa" ? [] : ["--encoder", "lsa"];
  const { status, stderr } = wenmai([
    "train",
    method,
    input,
    "--pair-fields",
    "left,right",
    "--out",
    `sides-${method}`,
    ...flags,
  ]);
  expect([status, stderr]).toEqual([0, expect.stringContaining('Took pairs from "left", "right"')]);
});

test("paraphrase lists what a SimBERT writes", () => {
  train("simbert", pairs, "writer", ["--steps", "60", "--rate", "0.01"]);
  const flags = ["paraphrase", "a b", "--encoder", "./writer", "--top", "3"];
  const { paraphrases } = json(flags);
  expect(paraphrases).toEqual(
    range(3).map(() => ({ text: expect.stringMatching(/^[a-z ]+$/), score: expect.any(Number) })),
  );
  expect(wenmai([...flags, "--format", "table"]).stdout).toContain(paraphrases[0].text);
  expect(json([...flags, "--samples", "1"]).paraphrases.length).toBeLessThan(2);
});

describe("a file of pairs", () => {
  test.each([
    [
      "other.csv",
      `Pairs\n\nSentence 1;Sentence 2;Label\n${rows(";", ({ a, b, score }) => [a, b, score ? "Yes" : "No"])}`,
      [],
    ],
    ["bare.tsv", rows("\t", ({ a, b, score }) => [a, b, score]), []],
    ["numbered.tsv", rows("\t", (pair) => [PAIRS.indexOf(pair), pair.a, pair.b, pair.score]), []],
    ["third.csv", `x,y,z\n${rows(",", ({ a, b, score }) => [a, b, score])}`, ["--pair-fields", "x,y,z"]],
    [
      "named.csv",
      `x,y,z\n${rows(",", ({ a, b, score }) => [score, b, a])}`,
      ["--pair-fields", "z,y", "--score-field", "x"],
    ],
  ])("gives the same model as %s", (name, content, flags) => {
    if (!existsSync(join(folder, "clean"))) train("simcse", pairs, "clean");
    expect(train("simcse", write(name, content), "variant", flags).stderr).toContain("40 of 60 pairs");
    expect(weightsIn("variant")).toBe(weightsIn("clean"));
  });

  test.each([
    [
      "simcse",
      pairs,
      ["--pair-fields", "a,c"],
      /--pair-fields names a column that is not among "a", "b", "score"/,
    ],
    ["simcse", pairs, ["--pair-fields", "a,score"], /20 different texts on each side/],
    ["simcse", pairs, ["--score-field", "b"], /record 1 of pairs.jsonl, "b" holds .* not a number/],
    ["simcse", pairs, ["--text-field", "score"], /20 different sentences/],
    ["simcse", write("odd.jsonl", jsonLines([{ x: "a", y: "b" }])), [], /--text-field.*--pair-fields/s],
    ["simcse", rated, [], /"rating" may say how alike.*--score-field none/],
    ["simcse", rated, ["--score-field", "rating"], /0, 1 and 2, which may be classes/],
    ["simcse", rated, ["--score-field", "none", "--min-score", "1"], /--min-score needs pairs .* scores/],
    ["esimcse", pairs, [lines], /no "a" in record 61/],
    ["simcse", ".", [], /refused lies in the input/],
    ["simbert", lines, [], /no pairs of texts in lines.txt/],
    ["simcse", lines, ["--dev", lines], /no pairs of texts in lines.txt/],
    ["simcse", lines, ["--epochs", "2"], /--steps cannot be used/],
  ])("train %s %s %j is refused", (method, input, flags, message) => {
    const { status, stderr } = train(method, input, "refused", flags);
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    expect(existsSync(join(folder, "refused"))).toBe(false);
  });
});

test("a run that is killed goes on from its checkpoint, to the same model", async () => {
  const flags = ["--steps", "300", "--check-every", "20", "--dev", pairs];
  const child = spawn(process.execPath, [BIN, ...argumentsOf("simcse", lines, "killed", flags)], {
    cwd: folder,
  });
  child.stderr.on("data", (notes) => /Step 40/.test(notes) && child.kill("SIGKILL"));
  await once(child, "exit");
  expect(train("simcse", lines, "killed", flags).stderr).toMatch(/Going on from step \d+ of 300/);
  train("simcse", lines, "whole", flags);
  expect(weightsIn("killed")).toBe(weightsIn("whole"));
});
