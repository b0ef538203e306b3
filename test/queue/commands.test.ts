import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Redis } from "ioredis";
import { afterAll, beforeAll, expect, test } from "vitest";
import { tinyModel } from "../support/checkpoints.ts";
import { jsonLines, workspace } from "../support/cli.ts";
import { themedTexts, themeVectorFile } from "../support/corpora.ts";
import { background, until } from "../support/processes.ts";
import { PASSWORD, startServer } from "./server.ts";

const { folder, wenmai, write } = workspace();
const elsewhere = workspace().folder;
const processes = background();
const texts = [...themedTexts(2500), "", ...themedTexts(500, "chinese")];
const input = write("texts.jsonl", jsonLines(texts.map((text, at) => ({ id: `d${at}`, text }))));
const few = write("few.jsonl", jsonLines(texts.slice(0, 60).map((text) => ({ text }))));
const many = write("many.txt", themedTexts(52_000).join("\n"));
const pairs = write(
  "pairs.csv",
  texts
    .slice(0, 400)
    .map((_, at) => `d${at},d${at + 4}\n`)
    .join(""),
);
const vectors = write("vectors.txt", themeVectorFile());
let [server, redis, worker] = [];

beforeAll(async () => {
  server = await startServer(processes.start);
  redis = new Redis(server.url);
  worker = processes.wenmai(elsewhere, ["worker", "--queue", server.url, "--threads", "2"], {
    TMPDIR: elsewhere,
  });
  cpSync(tinyModel("bert"), join(folder, "bert"), { recursive: true });
  writeFileSync(join(folder, "bert", "private-notes.json"), "{}");
  for (const args of [
    ["train", "whitening", few, "--encoder", "./bert", "--dimensions", "4", "--out", "white"],
    ["topics", few, "--save", "plain-topics"],
    ["topics", few, "--encoder", "./bert", "--topics", "3", "--save", "bert-topics"],
  ])
    expect(wenmai(args).status).toBe(0);
});
afterAll(() => redis.disconnect());

const jobsSoFar = async () =>
  (await redis.xrange("bull:wenmai:events", "-", "+")).filter(([, [, event]]) => event === "completed")
    .length;

test.each([
  ["keywords", input, "--out", "out.jsonl"],
  ["keywords", input, "--corpus-statistics", "--out", "out.csv"],
  ["summarize", input, "--out", "out.json"],
  ["summarize", few, "--encoder", vectors, "--out", "out.json"],
  ["embed", input, "--encoder", "./bert", "--pooling", "cls", "--no-cache", "--out", "out.npy"],
  ["embed", input, "--encoder", tinyModel("model2vec"), "--out", "out.jsonl"],
  ["embed", few, "--encoder", tinyModel("sentence"), "--role", "query", "--no-cache", "--out", "out.npy"],
  ["embed", few, "--encoder", "./white", "--no-cache", "--out", "out.npy"],
  ["match", "--docs", input, "--pairs", pairs, "--out", "out.json"],
  ["events", few, "--out", "out.json"],
  ["assign", "plain-topics", input, "--out", "out.jsonl"],
  ["assign", "bert-topics", few, "--no-cache", "--out", "out.json"],
  ["topics", input, "--out", "out.json"],
  ["topics", many, "--out", "out.csv"],
  ["topics", input, "--encoder", vectors, "--out", "out.json"],
])("on the queue, %s %s %s %s writes the same bytes", async (...args) => {
  const output = () => readFileSync(join(folder, args.at(-1)));
  expect(wenmai(args).status).toBe(0);
  const [local, before] = [output(), await jobsSoFar()];
  writeFileSync(join(folder, args.at(-1)), "");
  const queued = await processes.wenmai(folder, [...args, "--queue", server.url]).ended;
  expect(queued).toMatchObject({ status: 0, stderr: expect.not.stringContaining(PASSWORD) });
  expect(output().equals(local)).toBe(true);
  await until(async () => (await jobsSoFar()) > before);
  expect(await redis.keys("wenmai:*")).toEqual(["wenmai:heartbeat"]);
});

test("a worker gets a model's own files and no others, and removes them when it stops", async () => {
  await processes.wenmai(folder, ["embed", few, "--encoder", "./bert", "--queue", server.url]).ended;
  const carried = readdirSync(elsewhere, { recursive: true }).join("\n");
  expect(carried).toContain("model.safetensors");
  expect(carried).not.toContain("private-notes");
  expect(await worker.kill("SIGTERM")).toMatchObject({
    status: 0,
    stderr: expect.not.stringContaining(PASSWORD),
  });
  expect(readdirSync(elsewhere)).toEqual([]);
});
